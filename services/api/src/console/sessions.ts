import { createHash, randomBytes } from 'node:crypto'
import type { Tables, Tx } from '@cordon/ledger'
import { CordonError, LIMITS, type Person, PROOF_HEADER } from '@cordon/protocol'
import type { Fabric } from '@cordon/runtime'
import type { FastifyReply, FastifyRequest } from 'fastify'
import type { Generated, Transaction } from 'kysely'
import { checkNotRevoked } from '../revocation.ts'
import { SignedCookie } from './cookie.ts'

type SessionTables = { sessions: { tenant: string; id: string; expires_at: Date; ended: Generated<boolean> } }
type Session = { id: string; person: Person; proofDigest: string }

/** A session is a signed cookie, a proof that the page holds, and a row that says that it has not ended. */
export class Sessions {
  readonly #fabric: Fabric
  readonly #cookie: SignedCookie<Session>

  constructor(fabric: Fabric) {
    this.#fabric = fabric
    this.#cookie = new SignedCookie(fabric, 'session', LIMITS.sessionSeconds)
  }

  /** Sets the cookie and gives the proof. An `id` opens one session, on whichever replica. */
  async open(reply: FastifyReply, id: string, who: Person): Promise<{ proof: string }> {
    const person = { ...who, credential: who.credential ?? id }
    await checkNotRevoked(this.#fabric, person)
    const isFirst = await this.#fabric.db.tenant(person.tenant, (tx) => spend(tx, person.tenant, id))
    if (!isFirst) throw new CordonError('unauthenticated', 'the link has been used already')
    const proof = randomBytes(32).toString('base64url')
    await this.#cookie.set(reply, { id, person, proofDigest: digestOf(proof) })
    this.#fabric.log.info(person, 'signed in to the console')
    return { proof }
  }

  /** Whose session a request belongs to, or `unauthenticated`. */
  async personOf(request: FastifyRequest): Promise<Person> {
    const { id, person } = await this.#read(request)
    const row = await this.#fabric.db.tenant(person.tenant, (tx) =>
      own(tx).selectFrom('sessions').select('ended').where('id', '=', id).executeTakeFirst(),
    )
    if (!row || row.ended) throw ended()
    return person
  }

  async end(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const { id, person } = await this.#read(request)
    await this.#fabric.db.tenant(person.tenant, (tx) =>
      own(tx).updateTable('sessions').set({ ended: true }).where('id', '=', id).execute(),
    )
    this.#cookie.clear(reply)
  }

  async #read(request: FastifyRequest): Promise<Session> {
    checkOwnPage(request)
    const session = await this.#cookie.read(request)
    if (session?.proofDigest !== digestOf(String(request.headers[PROOF_HEADER]))) throw ended()
    return session
  }
}

/** Another origin cannot add the header, because the API answers no preflight. */
export function checkOwnPage({ headers }: FastifyRequest): void {
  if (!(PROOF_HEADER in headers) || (headers['sec-fetch-site'] ?? 'same-origin') !== 'same-origin')
    throw new CordonError('forbidden', "the request does not come from the console's own page")
}

async function spend(tx: Tx, tenant: string, id: string): Promise<boolean> {
  await own(tx).deleteFrom('sessions').where('expires_at', '<', new Date()).execute()
  const inserted = await own(tx)
    .insertInto('sessions')
    .values({ tenant, id, expires_at: new Date(Date.now() + LIMITS.sessionSeconds * 1000) })
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .execute()
  return inserted.length > 0
}

function own(tx: Tx): Transaction<Tables & SessionTables> {
  return tx.withTables<SessionTables>()
}

function digestOf(proof: string): string {
  return createHash('sha256').update(proof).digest('base64url')
}

function ended(): CordonError {
  return new CordonError('unauthenticated', 'the session has ended')
}
