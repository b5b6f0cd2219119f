import { escapeControls } from '@cordon/inspect/text/hidden'
import type { ArgumentPreview, OriginKind, ValueOrigin } from '@cordon/protocol'
import type { ReactNode } from 'react'
import { Badge, Source, type Tone } from '../ui/marks.tsx'
import { Code, Text } from '../ui/text.tsx'

/** The most worrying first. */
const ORIGINS: Record<OriginKind, { tone: Tone; label: string }> = {
  untrusted: { tone: 'bad', label: 'From untrusted content' },
  model: { tone: 'warn', label: 'Written by the model' },
  record: { tone: 'info', label: 'From a record' },
  known: { tone: 'good', label: 'Known to policy' },
  user: { tone: 'good', label: 'From the user' },
}
const LONGEST_MARK = 500
const KINDS = Object.keys(ORIGINS) as OriginKind[]

/** One argument, never cut short, with who supplied each value in it. */
export function Argument({
  path,
  value,
  role,
  origins,
  showsPassages,
}: ArgumentPreview & { showsPassages: boolean }): ReactNode {
  const worst = KINDS.find((kind) => origins.some((origin) => origin.kind === kind))
  const distinct = new Map(origins.map((origin) => [`${origin.kind} ${origin.value}`, origin]))
  const suspect = origins.flatMap((origin) => (origin.kind === 'untrusted' && origin.value) || [])
  const isProse = role === 'content' || (role !== 'destination' && role !== 'target' && /^".* /.test(value))
  return (
    <div className={`argument ${worst ? ORIGINS[worst].tone : 'plain'}`}>
      <div className="row">
        <strong>
          <Code>{path}</Code>
        </strong>
        <span className="muted">{role ?? 'not in any contract'}</span>
      </div>
      <pre className="value">
        <Marked text={isProse ? withBreaks(value) : value} parts={suspect} as={isProse ? Prose : Code} />
      </pre>
      {[...distinct].map(([key, origin]) => (
        <Origin key={key} {...origin} whole={value} showsPassage={showsPassages} />
      ))}
    </div>
  )
}

function Origin({
  kind,
  value,
  source,
  passage,
  whole,
  showsPassage,
}: ValueOrigin & { whole: string; showsPassage: boolean }): ReactNode {
  return (
    <div className="origin">
      <div className="row">
        <Badge tone={ORIGINS[kind].tone}>{ORIGINS[kind].label}</Badge>
        {value !== undefined &&
          `"${value}"` !== whole &&
          (value.includes(' ') ? <Text>{value}</Text> : <Code>{value}</Code>)}
        {source && kind !== 'user' && (
          <span className="muted">
            in <Source source={source} />
          </span>
        )}
      </div>
      {passage && (
        <details open={showsPassage}>
          <summary>Show the passage</summary>
          <blockquote>
            …<Marked text={passage} parts={[value ?? whole.slice(1, -1)]} as={Prose} />…
          </blockquote>
        </details>
      )}
    </div>
  )
}

/** JSON text with a real break, and a sign, at each escaped one. */
function withBreaks(json: string): string {
  return json.replace(/\\./g, (escaped) => (escaped === '\\n' ? '↵\n' : escaped))
}

/** Each line runs in the direction of its own script. The controls that could change that are escaped. */
function Prose({ children }: { children: string }): ReactNode {
  return children.split('\n').map(escapeControls).join('\n')
}

function Marked({ text, parts, as: Plain }: { text: string; parts: string[]; as: typeof Code }): ReactNode {
  const escaped = parts
    .filter(({ length }) => length > 0 && length <= LONGEST_MARK)
    .toSorted((a, b) => b.length - a.length)
    .map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
  const pieces = escaped.length > 0 ? text.split(new RegExp(`(${escaped.join('|')})`, 'i')) : [text]
  return [...pieces.entries()].map(([place, piece]) =>
    place % 2 === 0 ? (
      <Plain key={place}>{piece}</Plain>
    ) : (
      <mark key={place}>
        <Plain>{piece}</Plain>
      </mark>
    ),
  )
}
