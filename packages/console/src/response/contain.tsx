import { Scope } from '@cordon/protocol/controls'
import { contain } from '@cordon/protocol/operations/containments'
import { type ReactNode, useState } from 'react'
import { Action, RemarkField } from '../ui/action.tsx'
import { Options } from '../ui/layout.tsx'
import { count, sentence } from '../ui/text.tsx'

type Targets = Partial<Record<Scope, string>>

const STOPS: Record<Scope, string> = {
  run: 'Freezes one run and its children.',
  agent: 'Freezes every run of one agent.',
  tool: 'Denies every call of one tool.',
  server: 'Denies every tool of one MCP server.',
  destination: 'Denies every call that is aimed at one address or host.',
  source: 'Withholds one page, source or digest from every run.',
  memory: 'Keeps one memory from being recalled.',
  credential: 'Revokes one credential, with its connections and sessions.',
  tenant: 'Freezes every agent of this tenant.',
}

/** The scopes in which a name is checked for a slip. */
const NAMED: Scope[] = ['run', 'agent', 'tool', 'server', 'memory']

/** `targets` are offered when their scope is chosen. */
export function Contain({ targets = {}, incident }: { targets?: Targets; incident?: string }): ReactNode {
  return (
    <Action
      operation={contain}
      input={({ scope, target, reason, force }) => ({
        scope: scope as Scope,
        target,
        reason,
        incident,
        force: force !== undefined,
      })}
      done={({ warning, voided }) =>
        warning ? sentence(warning) : `Contained, and ${count(voided, 'approval')} voided.`
      }
      label="Contain…"
      verb="Contain"
      title="Contain something"
      look="danger"
    >
      <ScopeFields targets={targets} />
      <RemarkField name="reason" />
    </Action>
  )
}

function ScopeFields({ targets }: { targets: Targets }): ReactNode {
  const [scope, setScope] = useState<Scope>(Scope.options.find((name) => targets[name]) ?? 'run')
  return (
    <>
      <label>
        Scope
        <select name="scope" value={scope} onChange={({ target }) => setScope(target.value as Scope)}>
          <Options of={Scope.options} />
        </select>
      </label>
      <p className={scope === 'tenant' ? 'notice warn' : 'muted'}>{STOPS[scope]} It can be undone.</p>
      {scope !== 'tenant' && (
        <label>
          Target
          <input key={scope} name="target" required defaultValue={targets[scope]} autoComplete="off" />
        </label>
      )}
      {NAMED.includes(scope) && (
        <label className="check">
          <input name="force" type="checkbox" /> Freeze it ahead of time, even if a known name is nearly the same
        </label>
      )}
    </>
  )
}
