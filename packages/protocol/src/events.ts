import type { Entry } from './entry.ts'
import { entryId } from './ids.ts'
import type { Note } from './notes/index.ts'

export const EVENT_CONTENT_TYPE = 'application/cloudevents+json'

/** A CloudEvents 1.0 event in structured mode: one note, with the place of its entry as extension attributes. */
export type CordonEvent<N extends Note = Note> = N extends Note
  ? {
      specversion: '1.0'
      /** Stable across redeliveries. */
      id: string
      source: string
      type: `cordon.${N['type']}.v1`
      /** The entry's id. For a hook, its `decisionId`. */
      subject: string
      time: string
      datacontenttype: 'application/json'
      tenant: string
      run: string
      seq: number
      actor: string
      data: N['data']
    }
  : never

export function eventOf({ tenant, run, seq, at, actor }: Entry, note: Note, index: number): CordonEvent {
  const subject = entryId(run, seq)
  return {
    specversion: '1.0',
    id: `${tenant}.${subject}.${index}`,
    source: `/tenants/${tenant}/runs/${run}`,
    type: `cordon.${note.type}.v1`,
    subject,
    time: new Date(at).toISOString(),
    datacontenttype: 'application/json',
    tenant,
    run,
    seq,
    actor,
    data: note.data,
  } as CordonEvent
}
