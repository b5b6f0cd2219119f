import { floorIndex, mergeRanges, replaceRanges } from '../span.ts'
import type { Value } from '../values/value.ts'
import { certainCode } from './code.ts'
import { type Link, lineOf, locateLinks, readTarget } from './links.ts'
import { type Edit, loaderEdits } from './loaders.ts'

export interface DisarmedAnswer {
  text: string
  /** Images and other markup that would have loaded by itself. */
  removed: number
  /** Links that were not grounded, or whose target was not certain. */
  disarmed: number
}

/** Addresses in source and settings that a click does nothing with. */
const LOCATOR = /^(?:git|git\+(?:https|ssh)|s3|gs|wss?|postgres(?:ql)?|mysql|redis|amqp|mongodb(?:\+srv)?):\/\//i
const MAX_ROUNDS = 6
const WITHHELD = '(answer withheld: its links and markup could not be made safe)'

/**
 * Removes whatever would load by itself, from any host, and makes links that are not `grounded` inert but still
 * legible, as `https[:]//x[.]example`. Other text is kept exactly, and so is code that every client shows as code.
 * A link that is not grounded by itself is asked about again, with the line that it stands on.
 * An edit can bring new markup together, so the result is checked again until nothing changes; an answer that is built
 * never to settle is withheld.
 */
export function disarmAnswer(text: string, grounded: (link: Value, line?: string) => boolean): DisarmedAnswer {
  const answer = { text, removed: 0, disarmed: 0 }
  const isSafe = safetyTest(grounded)
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const links = locateLinks(answer.text)
    if (!links) break
    const loaders = loaderEdits(answer.text)
    const unsafe = links
      .filter((link) => !isSafe(link.target) && !isSafe(link.target, lineOf(answer.text, link)))
      .map(defang)
    const edits = mergeRanges(outsideCode(answer.text, [...loaders, ...unsafe]))
    if (edits.length === 0) return answer
    const disarmed = edits.filter((edit) => 'target' in edit).length
    answer.disarmed += disarmed
    answer.removed += edits.length - disarmed
    answer.text = replaceRanges(answer.text, edits, ({ replacement }) => replacement)
  }
  return { ...answer, text: WITHHELD, removed: answer.removed + 1 }
}

function safetyTest(grounded: (link: Value, line?: string) => boolean): (target: string, line?: string) => boolean {
  const known = new Map<string, boolean>()
  return (target: string, line?: string): boolean => {
    const key = `${line?.length} ${line} ${target}`
    if (!known.has(key)) {
      const reading = readTarget(target)
      const isSafe = (value: Value): boolean =>
        (value.forbidden !== 'scheme' || (line !== undefined && LOCATOR.test(target))) && grounded(value, line)
      known.set(key, reading.readable && reading.values.every(isSafe))
    }
    return known.get(key) as boolean
  }
}

function defang(link: Link): Edit & Link {
  const replacement = link.target.replace(/[\s<>"'`\\()]/g, '').replace(/^\/|[.:@]/g, '[$&]')
  return { ...link, replacement }
}

function outsideCode(text: string, edits: Edit[]): Edit[] {
  const code = edits.length > 0 ? certainCode(text) : []
  const starts = code.map(({ start }) => start)
  return edits.filter(({ start }) => start >= (code[floorIndex(starts, start)]?.end ?? 0))
}
