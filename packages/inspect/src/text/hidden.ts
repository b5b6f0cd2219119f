import { matches, replaceRanges, type Span, spanOf } from '../span.ts'

const scripts = (names: string): string => `[${names.replace(/(\w+) ?/g, String.raw`\p{scx=$1}`)}]`
const JOINING = scripts('Arab Syrc Nkoo Mong Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Mymr Khmr Tibt')
const UNSPACED = scripts('Thai Laoo Khmr Mymr')
const RIGHT_TO_LEFT = /[\u05d0-\u05ea\u0620-\u064a\u066e-\u06d3\u0710-\u07b1\u07ca-\u07ea\ufb1d-\ufdfb\ufe70-\ufefc]/
const PICTURE = String.raw`[\p{Extended_Pictographic}\p{Emoji_Modifier}]`

const MAY_HIDE = /[\xad-\uffff]/
const INVISIBLE = /[\p{DI}\ufff9-\ufffb]{1,4096}/gu
const DIRECTION_MARKS = /^[\u061c\u200e\u200f\u202a-\u202c\u2066-\u2069]{1,3}$/
const DIRECTION_REACH = 80
const tags = (letters: string): string =>
  letters.replace(/./g, (letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0)))

/** Where an invisible character is part of the spelling. It must match a whole run of them. */
const SPELLING = new RegExp(
  [
    String.raw`(?<=${JOINING})(?:\u200c\u200d?|\u200d\u200c?)(?![A-Za-z])`,
    String.raw`(?<![A-Za-z])[\u200c\u200d](?=${JOINING})`,
    String.raw`(?<=${PICTURE})(?:\ufe0f?\u200d(?=${PICTURE})|[\ufe0e\ufe0f])`,
    String.raw`(?<=[\d#*])\ufe0f(?=\u20e3)`,
    String.raw`(?<=\u{1f3f4})(?:${['gbeng', 'gbsct', 'gbwls'].map(tags).join('|')})\u{e007f}`,
    String.raw`(?<=\p{sc=Han})[\ufe00-\ufe02\u{e0100}-\u{e011f}]`,
    String.raw`(?<=[\u2200-\u2aff\p{sc=Mymr}])\ufe00`,
    String.raw`(?<=\p{sc=Mong})[\u180b-\u180f]`,
    String.raw`(?<=${UNSPACED})\u200b`,
    String.raw`(?<=\p{sc=Hebr})\u034f(?=\p{M})`,
    String.raw`(?<=[\p{L}\p{M}])\xad(?=\p{L})`,
    String.raw`^\ufeff`,
  ].join('|'),
  'uy',
)

/**
 * Finds invisible characters that are not part of the spelling of the text around them.
 * The types are `tag-characters`, `variation-selectors`, `direction-controls` and `invisible-characters`.
 */
export function findHidden(text: string): Span[] {
  const found: Span[] = []
  if (!MAY_HIDE.test(text)) return found
  for (const run of matches(text, INVISIBLE)) {
    if (!isSpelling(text, run)) found.push(spanOf(typeOf(run[0]), run))
  }
  return found
}

function isSpelling(text: string, { 0: run, index }: RegExpExecArray): boolean {
  if (DIRECTION_MARKS.test(run)) {
    return RIGHT_TO_LEFT.test(text.slice(Math.max(0, index - DIRECTION_REACH), index + DIRECTION_REACH))
  }
  SPELLING.lastIndex = index
  return SPELLING.test(text) && SPELLING.lastIndex === index + run.length
}

function typeOf(run: string): string {
  if (/[\u{e0000}-\u{e007f}]/u.test(run)) return 'tag-characters'
  if (/\p{Variation_Selector}/u.test(run)) return 'variation-selectors'
  return /\p{Bidi_Control}/u.test(run) ? 'direction-controls' : 'invisible-characters'
}

/** Removes what `findHidden` finds, or puts `standIn` in its place. The findings' offsets are those of the text as given. */
export function removeHidden(text: string, standIn?: (hidden: string) => string): { text: string; findings: Span[] } {
  const findings = findHidden(text)
  if (findings.length === 0) return { text, findings }
  // Two lone surrogates could meet across a removed character and form a new hidden one.
  return {
    text: replaceRanges(text.toWellFormed(), findings, ({ start, end }) => standIn?.(text.slice(start, end)) ?? ''),
    findings,
  }
}

const UNSEEN = /[\p{Cc}\p{Cs}\p{Co}\p{Cn}\p{DI}\p{Zl}\p{Zp}\u2800\ufff9-\ufffb]|(?! )\p{Zs}/gu
const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' }

/** Shows every control, invisible or unassigned character as an escape, so that a preview is one honest line. */
export function escapeControls(text: string): string {
  return text.replace(UNSEEN, (character) => {
    const code = (character.codePointAt(0) as number).toString(16).toUpperCase()
    return SHORT_ESCAPES[character] ?? (code.length > 4 ? `\\u{${code}}` : `\\u${code.padStart(4, '0')}`)
  })
}
