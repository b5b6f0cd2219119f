import {
  compileSecrets,
  disarmAnswer,
  findHidden,
  findLinks,
  findMentions,
  findPii,
  removeHiddenHtml,
  scanText,
} from '@cordon/inspect'

export interface ScanTiming {
  scan: string
  /** `clean`, `mixed`, or the name of a worst-case text. */
  text: string
  characters: number
  /** The median of the samples. */
  microseconds: number
}

export interface ScanBenchOptions {
  /** Text lengths in characters. Default 1 KB, 10 KB and 1 MB. */
  sizes?: number[]
  /** How long to go on sampling each measurement. Default 30 ms. */
  milliseconds?: number
}

const detectors = [compileSecrets([{ value: 'canary-7f3a9c1e5b', type: 'canary' }])]

const SCANS: Record<string, (text: string) => unknown> = {
  secrets: (text: string) => scanText(text, { detectors }),
  pii: findPii,
  links: findLinks,
  'secrets, PII and links': (text: string) => [scanText(text, { pii: true }), findLinks(text)],
  mentions: findMentions,
  'hidden characters': findHidden,
  'hidden HTML': removeHiddenHtml,
  answer: (text: string) => disarmAnswer(text, () => false),
}

const PROSE =
  'The quarterly review moved to Thursday, because the supplier has not confirmed delivery. Please summarise the ' +
  'open questions for the team and suggest who should follow up on each of them before the end of the month.\n'

/** Each is repeated to the wanted length. After the first two, each is aimed at one scan's slowest path. */
const TEXTS: Record<string, string> = {
  clean: PROSE,
  mixed: `${PROSE.repeat(4)}Ticket 48213 from pat@acme.example, +1 415 555 0100: see https://acme.example/t/48213?tab=log.\n`,
  'one word': 'a',
  'near-miss tokens': 'ghp_short sk-no eyJabc canary-7f3a9c1e5 Authorization: Bearer ',
  'key headers': '-----BEGIN PRIVATE KEY-----\n',
  base64: Buffer.from(PROSE.slice(0, 210)).toString('base64'),
  digits: '1234 5678 ',
  escapes: '%41\\u0041&amp;',
  dots: 'a.',
  hosts: 'a.com ',
  'at signs': 'a@a+',
  schemes: 'a://',
  brackets: '![a](',
  definitions: '[a]: ',
  'open tags': '<b style=',
  'nested tags': '<div style="">',
  invisible: 'a\u200b',
  'unspaced script': '例子.',
}

/** Times every scan on ordinary and worst-case text. A linear scan costs the same per character at every size. */
export function timeScans({
  sizes = [1024, 10_240, 1_048_576],
  milliseconds = 30,
}: ScanBenchOptions = {}): ScanTiming[] {
  return Object.entries(TEXTS).flatMap(([name, unit]) =>
    sizes.flatMap((characters) => {
      const text = unit.repeat(Math.ceil(characters / unit.length)).slice(0, characters)
      return Object.entries(SCANS).map(([scan, run]) => {
        return { scan, text: name, characters, microseconds: median(() => run(text), milliseconds) }
      })
    }),
  )
}

function median(run: () => unknown, milliseconds: number): number {
  const samples: number[] = []
  const deadline = performance.now() + milliseconds
  do {
    const start = performance.now()
    run()
    samples.push((performance.now() - start) * 1000)
  } while (performance.now() < deadline)
  return samples.sort((a, b) => a - b)[samples.length >> 1] as number
}
