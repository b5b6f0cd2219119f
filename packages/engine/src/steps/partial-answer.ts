import { settledLength } from '@cordon/inspect'
import { scanOptions } from '../masking.ts'
import type { RunState } from '../state/index.ts'
import { isEmpty } from '../state/packed-map.ts'
import type { Context, Outcome, Step } from '../step.ts'

type Continuations = [opens: RegExp, endings: string[]][]

const MAY_LINK = /[^\s.]\.[^\s.]|:\/\/|\]\(|mailto:|tel:/i
const LINK = 'https://x.invalid/'

/** For markup that may be open in the last paragraph, the endings that could change how it is read. */
const IN_PARAGRAPH: Continuations = [
  [/\[/, [`x](${LINK})`, `x]\n\n[x]: ${LINK}`]],
  [/\]\((?![^\s()<]*\))/, [')', 'x")', "x')", 'x>)']],
  [/`/, ['x`', 'x``', 'x$\n-|-']],
  [/[\u061c\u200e\u200f\u202a-\u202c\u2066-\u2069]/, ['\u05d0']],
]
/** These reach across blank lines. */
const IN_ANSWER: Continuations = [
  [/<[a-z]/i, ['x src=x', 'x src=x>', 'x" src=x>', "x' src=x>"]],
  [/<(?:script|style|svg|iframe)/i, ['</script></style></svg></iframe>']],
  [/```|~~~/, [`x${'`'.repeat(8)}${'~'.repeat(8)}`]],
  [/=\s*["']/, ['x']],
  [/!\[/, [`\n\n[x]: ${LINK}`]],
]

/**
 * Adds `partial` to the step that checks answers. The reply is what the step makes of the finished words, as far as
 * neither the rest nor any ending tried would change it.
 * An ending that was not foreseen shows nothing unsafe: the caller finds that the
 * next reply does not begin with what it has shown, and stops. Only the whole answer leaves evidence and findings.
 */
export function screeningPartials(check: Step<'POST_MODEL'>): Step<'POST_MODEL'> {
  return (state, body, context) => {
    if (!body.partial) return check(state, body, context)
    const settled = settledStart(body.text, state, context)
    const outcome = check(state, { ...body, text: settled }, context)
    const reply = (): { text: string } => {
      const texts = [
        ...(settled === body.text ? [] : [body.text]),
        ...endingsOf(settled).map((ending) => settled + ending),
      ]
      const others = texts.map((text) => shownBy(check(state, { ...body, text }, context), text))
      return { text: others.reduce(commonWords, shownBy(outcome, settled)) }
    }
    if (outcome.decision.verdict === 'allow') return { decision: { verdict: 'allow', reasons: [] }, reply: reply() }
    return { decision: outcome.decision, ...(outcome.unenforced && { unenforced: () => ({ reply: reply() }) }) }
  }
}

function settledStart(text: string, state: RunState, context: Context, tries = 4): string {
  if (tries === 0) return ''
  const words = text.slice(0, settledLength(text, scanOptions(state, context).detectors))
  if (isEmpty(state.roundTrips.held)) return words
  // A link stays if its whole line is quoted from a file, so it waits for the end of the line.
  const lineStart = words.lastIndexOf('\n') + 1
  const link = MAY_LINK.exec(words.slice(lineStart))
  return link ? settledStart(words.slice(0, lineStart + link.index), state, context, tries - 1) : words
}

function endingsOf(text: string): string[] {
  const paragraph = text.slice(text.trimEnd().lastIndexOf('\n\n') + 1)
  const open = (table: Continuations, part: string): string[] =>
    table.flatMap(([opens, endings]) => (opens.test(part) ? endings : []))
  return [...open(IN_PARAGRAPH, paragraph), ...open(IN_ANSWER, text)]
}

function shownBy({ decision, reply, unenforced }: Outcome<'POST_MODEL'>, text: string): string {
  if (decision.verdict === 'allow') return reply?.text ?? text
  return unenforced ? (unenforced().reply?.text ?? text) : ''
}

/** The start that two texts share. It does not end inside a word, since half a link may be another link. */
function commonWords(text: string, other: string): string {
  if (other.startsWith(text)) return text
  let end = 0
  for (let at = 0; text[at] === other[at]; at++) if (/\s/.test(text[at] as string)) end = at + 1
  return text.slice(0, end)
}
