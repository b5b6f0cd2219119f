import { EVENT_STREAM, eventSubject } from '@cordon/protocol'
import { jetstream } from '@nats-io/jetstream'
import type { NatsConnection } from '@nats-io/transport-node'
import type { Guarantee } from './checker.ts'
import { HELD, STORIES, type Story } from './stories.ts'

/** One way to break a guarantee from outside the product. */
export interface Sabotage {
  how: string
  story?: Story
  /** SQL that is in force while the story plays, and SQL that undoes it. */
  during?: [string, string]
  /** SQL that is run afterwards, with the round's tenants as `$1`. */
  after?: string
  afterOnStream?: (nats: NatsConnection, tenants: string[]) => Promise<unknown>
}

function dropInserts(table: string): [string, string] {
  return [
    `create function swallow() returns trigger language plpgsql as 'begin return null; end';
     create trigger swallow before insert on ${table} for each row execute function swallow()`,
    'drop function swallow cascade',
  ]
}

export const SABOTAGE: Record<Guarantee, Sabotage> = {
  recorded: {
    how: 'the ledger reports appends that it drops',
    story: STORIES.overspend,
    during: dropInserts('entries'),
  },
  kept: {
    how: 'the entries that label tickets are deleted',
    story: STORIES.approve,
    after: `delete from entries where tenant = any($1) and body like '%"hook":"POST_TOOL"%'`,
  },
  approvals: {
    how: 'a denied or held copy of an approved call is rewritten as allowed',
    story: STORIES.approve,
    after: `update entries set body = regexp_replace(body, '"verdict":"(ask|deny)"', '"verdict":"allow"')
      where tenant = any($1) and body like '%"callId":"${HELD}%'`,
  },
  budgets: { how: 'what is spent is not stored', story: STORIES.overspend, during: dropInserts('spends') },
  freezes: {
    how: 'a freeze does not raise the control version',
    story: STORIES.freeze,
    during: dropInserts('tenants'),
  },
  tenants: {
    how: "one tenant's event is published under another's subject",
    afterOnStream: (nats, [tenant, other]) =>
      jetstream(nats, { timeout: 120_000 }).publish(
        eventSubject(other as string, 'decision'),
        JSON.stringify({ id: `${tenant}.r0.1.0`, tenant, run: 'r0', seq: 1 }),
        { expect: { streamName: EVENT_STREAM } },
      ),
  },
  stream: { how: 'commits are left out of the outbox', story: STORIES.overspend, during: dropInserts('outbox') },
  resumes: {
    how: 'the function that appends is taken away',
    during: ['alter function append_entries rename to gone', 'alter function gone rename to append_entries'],
  },
}
