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
  return (
    <div className={`argument ${worst ? ORIGINS[worst].tone : 'plain'}`}>
      <div className="row">
        <strong>
          <Code>{path}</Code>
        </strong>
        <span className="muted">{role ?? 'not in any contract'}</span>
      </div>
      <pre className="value">
        <Marked text={value} part={origins.find(({ kind }) => kind === 'untrusted')?.value} />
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
        {value !== undefined && `"${value}"` !== whole && <Code>{value}</Code>}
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
            …<Marked text={passage} part={value ?? whole.slice(1, -1)} />…
          </blockquote>
        </details>
      )}
    </div>
  )
}

function Marked({ text, part }: { text: string; part: string | undefined }): ReactNode {
  const at = part ? text.indexOf(part) : -1
  if (!part || at === -1) return <Text>{text}</Text>
  return (
    <>
      <Text>{text.slice(0, at)}</Text>
      <mark>
        <Text>{part}</Text>
      </mark>
      <Text>{text.slice(at + part.length)}</Text>
    </>
  )
}
