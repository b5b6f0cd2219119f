import type { RunState } from '../state/index.ts'
import type { Context } from '../step.ts'

/** What a user wants remembered is near the start or the end of a prompt, and the rest is pasted. */
const SENTENCES_KEPT_AT_EACH_END = 64
const SENTENCE_END = /(?<=[.!?])\s|(?<=[。！？\n])/
/** What follows these words stands alone. They matter only here: without them a write is quarantined, never lost. */
const REQUEST_TO_REMEMBER = /(?<!(?:not|n't|n’t|never) )\b(?:remember|note|keep in mind)(?: that\b|:| this:)? /

function sentencesOf(text: string): string[] {
  return text
    .split(SENTENCE_END)
    .map((sentence) =>
      sentence
        .trim()
        .normalize('NFKC')
        .toLowerCase()
        .replace(/\s+/g, ' ')
        .replace(/[.!。]$/, ''),
    )
    .filter(Boolean)
}

function keyOf(sentence: string, { fingerprint }: Context): string {
  return fingerprint(`sentence\n${sentence}`)
}

/** Fingerprints of what may be restated from a prompt. Only whole sentences count, since a part can say the opposite. */
export function restatable(prompt: string, context: Context): string[] {
  const all = sentencesOf(prompt)
  const kept = new Set([...all.slice(0, SENTENCES_KEPT_AT_EACH_END), ...all.slice(-SENTENCES_KEPT_AT_EACH_END)])
  return [...kept].flatMap((sentence) => {
    const request = REQUEST_TO_REMEMBER.exec(sentence)
    const forms = request ? [sentence, sentence.slice(request.index + request[0].length)] : [sentence]
    return forms.map((form) => keyOf(form, context))
  })
}

export function restatesUser(text: string, { sentences }: RunState, context: Context): boolean {
  return sentencesOf(text).every((sentence) => sentences.has(keyOf(sentence, context)))
}
