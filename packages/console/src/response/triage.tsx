import type { IncidentDetail } from '@cordon/protocol'
import { LIMITS } from '@cordon/protocol/limits'
import { noteIncident, updateIncident } from '@cordon/protocol/operations/incidents'
import { IncidentStatus, Severity } from '@cordon/protocol/response'
import { type ReactNode, type SubmitEvent, use } from 'react'
import { CallerContext } from '../data.ts'
import { type Fields, fieldsOf, useAction } from '../ui/action.tsx'
import { Card, Options } from '../ui/layout.tsx'
import { Problem } from '../ui/states.tsx'
import { Block, Text, When } from '../ui/text.tsx'

export function Triage({ id, status, severity, owner }: IncidentDetail): ReactNode {
  const { subject } = use(CallerContext)
  const update = useAction(updateIncident, () => 'The incident was updated.')
  const save = (event: SubmitEvent<HTMLFormElement>): void => {
    // Only what was changed, so that a colleague's change to another field stands.
    const shown: Fields = { status, severity, owner }
    const changed = Object.entries(fieldsOf(event)).filter(([name, value]) => value !== shown[name])
    if (changed.length > 0)
      update.mutate({ id, ...Object.fromEntries(changed.map(([name, value]) => [name, value ?? null])) })
  }
  const take = owner !== subject && (
    <button type="button" className="link" onClick={() => update.mutate({ id, owner: subject })}>
      Assign to me
    </button>
  )
  return (
    <Card title="Triage" actions={take}>
      <form className="stack" onSubmit={save}>
        <label>
          Status
          <select key={status} name="status" defaultValue={status}>
            <Options of={IncidentStatus.options} />
          </select>
        </label>
        <label>
          Severity
          <select key={severity} name="severity" defaultValue={severity}>
            <Options of={Severity.options} />
          </select>
        </label>
        <label>
          Owner
          <input key={owner} name="owner" defaultValue={owner} placeholder="Nobody" maxLength={LIMITS.nameLength} />
        </label>
        <Problem message={update.error?.message} />
        <button type="submit" disabled={update.isPending}>
          Save
        </button>
      </form>
    </Card>
  )
}

export function Notes({ id, notes }: IncidentDetail): ReactNode {
  const note = useAction(noteIncident, () => 'The note was added.')
  const add = (event: SubmitEvent<HTMLFormElement>): void => {
    const form = event.currentTarget
    note.mutate({ id, text: fieldsOf(event).text ?? '' }, { onSuccess: () => form.reset() })
  }
  return (
    <Card title="Notes">
      {notes.map(({ author, at, text }) => (
        <div key={`${at} ${author}`}>
          <strong>
            <Text>{author}</Text>
          </strong>{' '}
          <span className="muted">
            <When at={at} />
          </span>
          <Block value={text} plain />
        </div>
      ))}
      <form className="stack" onSubmit={add}>
        <textarea
          name="text"
          required
          rows={2}
          aria-label="A new note"
          placeholder="What did you find?"
          maxLength={LIMITS.remarkLength}
        />
        <Problem message={note.error?.message} />
        <div className="row end">
          <button type="submit" disabled={note.isPending}>
            Add the note
          </button>
        </div>
      </form>
    </Card>
  )
}
