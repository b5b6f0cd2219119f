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

/** Someone else's text, on one line. What a screen would hide is escaped, and its direction cannot spill over. */
export function Text({ children }: { children: string }): ReactNode {
  return <bdi>{escapeControls(children)}</bdi>
}

export function Code({ children }: { children: string }): ReactNode {
  return (
    <code>
      <Text>{children}</Text>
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
