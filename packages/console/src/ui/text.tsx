import { escapeControls } from '@cordon/inspect/text/hidden'
import { stringifyJson } from '@cordon/protocol/json'
import { type ReactNode, useState, useSyncExternalStore } from 'react'

const FOLD_LENGTH = 6000
const TICK_MS = 10_000
const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const
const RELATIVE = new Intl.RelativeTimeFormat('en', { style: 'narrow' })

const RIGHT_TO_LEFT = '[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}]'
/** Words of a script that is written from right to left, with the spaces between them. */
const PHRASE = new RegExp(`(${RIGHT_TO_LEFT}+(?: ${RIGHT_TO_LEFT}+)*)`, 'u')

/** Someone else's text, on one line. What a screen would hide is escaped, and its direction cannot spill over. */
export function Text({ children }: { children: string }): ReactNode {
  return <bdi>{escapeControls(children)}</bdi>
}

/**
 * Text whose parts show in the order in which a program reads them, so that Hebrew or Arabic in it cannot swap a mailbox
 * with its domain, or turn round a sentence that quotes it. The letters of each such phrase run as they are written.
 */
export function Ordered({ children }: { children: string }): ReactNode {
  const parts = escapeControls(children).split(PHRASE)
  return (
    <bdi dir="ltr" className="ordered">
      {[...parts.entries()].map(([place, part]) => (place % 2 === 0 ? part : <bdi key={place}>{part}</bdi>))}
    </bdi>
  )
}

/** A name or an address. */
export function Code({ children }: { children: string }): ReactNode {
  return (
    <code>
      <Ordered>{children}</Ordered>
    </code>
  )
}

/** Someone else's text or JSON, with its line breaks. If it is long, the rest comes on request. */
export function Block({ value, plain }: { value: unknown; plain?: boolean }): ReactNode {
  const [isWhole, setWhole] = useState(false)
  const text = typeof value === 'string' ? value : fieldLines(value)
  const shown = isWhole ? text : text.slice(0, FOLD_LENGTH)
  return (
    <>
      <pre className={plain ? 'prose' : 'block'}>{shown.split('\n').map(escapeControls).join('\n')}</pre>
      {shown !== text && (
        <button type="button" className="link" onClick={() => setWhole(true)}>
          Show the other {count(text.length - shown.length, 'character')}
        </button>
      )}
    </>
  )
}

/** JSON, with a line for each field of an object. Unlike `JSON.stringify`, it keeps large numbers exact. */
function fieldLines(value: unknown): string {
  const fields = typeof value === 'object' && !Array.isArray(value) ? Object.entries(value ?? {}) : []
  const lines = fields.map(([name, field]) => `${stringifyJson(name)}: ${stringifyJson(field ?? null)}`)
  return lines.join('\n') || stringifyJson(value)
}

/** A time, relative to now. */
export function When({ at }: { at: string }): ReactNode {
  useSyncExternalStore(onTick, () => Math.floor(Date.now() / TICK_MS))
  const date = new Date(at)
  const ahead = date.getTime() - Date.now()
  const [unit, size] = UNITS.find(([, ms]) => Math.abs(ahead) >= ms) ?? []
  const near = ahead > TICK_MS ? 'in under a minute' : 'just now'
  return (
    <time dateTime={at} title={date.toLocaleString()}>
      {unit ? RELATIVE.format(Math.round(ahead / size), unit) : near}
    </time>
  )
}

function onTick(tick: () => void): () => void {
  const timer = setInterval(tick, TICK_MS)
  return () => clearInterval(timer)
}

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount.toLocaleString('en')} ${amount === 1 ? one : many}`
}

/** One of the fabric's constants, such as `no_effect`, as words. */
export function words(name: string): string {
  return capital(name.toLowerCase().replaceAll('_', ' '))
}

/** One of the fabric's messages as a sentence. It may quote hostile text. */
export function sentence(message: string): string {
  return escapeControls(capital(message)).replace(/\.?$/, '.')
}

function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1)
}
