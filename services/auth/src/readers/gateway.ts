import { createHash } from 'node:crypto'
import { CordonError, ERROR_STATUS, EVENT_STREAM, eventApiPrefix, LIMITS, toCordonError } from '@cordon/protocol'
import {
  Admission,
  type Fabric,
  KeyedQueue,
  keysFolder,
  natsKey,
  PULL_PREFIX,
  PULL_ROUTE_SECONDS,
  READER_ROLES,
  type Running,
  subscribe,
  together,
} from '@cordon/runtime'
import type { Msg, NatsConnection } from '@nats-io/transport-node'
import { LRUCache } from 'lru-cache'
import { z } from 'zod'
import { answerRequest } from './api.ts'
import { TenantConsumers } from './consumers.ts'

const PULL = `CONSUMER.MSG.NEXT.${EVENT_STREAM}.`
/** Far below the server's limit on a protocol line, past which it would close the gateway's connection. */
const MAX_SUBJECT = 1536
const MAX_REQUEST_BYTES = 16 * 1024
const MAX_PULL_NANOS = (PULL_ROUTE_SECONDS / 2) * 1e9
/** `$JS.ACK.<stream>.<consumer>...`; newer servers put a domain and an account before the stream. */
const ACK_SUBJECT = new RegExp(
  `^\\$JS\\.ACK\\.(?:[\\w-]+\\.[\\w-]+\\.)?${EVENT_STREAM}\\.([0-9a-f]{32})_[\\w-]+(?:\\.\\w+)+$`,
)

const PullRequest = z.object({
  batch: z.number().default(1),
  expires: z.number().optional(),
  max_bytes: z.number().optional(),
  no_wait: z.boolean().optional(),
  idle_heartbeat: z.number().optional(),
})

/**
 * Stands between readers and JetStream, which cannot keep tenants of one stream apart: permissions do not see a
 * request's body or reply subject, nor a prefix of a consumer's name. The tenant is the one in the request's subject,
 * which the server does enforce. Events go from the server straight to the reader.
 */
export function serveReaders(fabric: Fabric, readers: NatsConnection): Running {
  const tagOf = tagger(fabric)
  const mayAnswer = (reply: string, isTenant: (tenant: string) => boolean): boolean => {
    const [root, tenant = ''] = reply.split('.')
    return reply.length <= MAX_SUBJECT && READER_ROLES.some((role) => root === `_INBOX_${role}`) && isTenant(tenant)
  }
  const [admission, turns] = [new Admission(), new KeyedQueue()]
  // In turn, so that a burst can neither pass the limit on consumers nor starve other tenants.
  const inTurn = (tenant: string, work: () => Promise<object>): Promise<object> =>
    admission.admit(tenant, 0, () => turns.run(tenant, work))

  const requests = subscribe(
    { log: fabric.log, nats: readers },
    'auth',
    [`${eventApiPrefix('*')}.>`],
    async (message) => {
      const [, , tenant = '', ...rest] = message.subject.split('.')
      if (!mayAnswer(message.reply ?? '', (owner) => owner === tenant)) return
      const consumers = new TenantConsumers(fabric.nats, tenant, tagOf(tenant))
      const request = rest.join('.')
      if (request.startsWith(PULL)) return pull(readers, consumers.realName(request.slice(PULL.length)), message)
      const answer = await inTurn(tenant, async () => answerRequest(consumers, request, bodyOf(message))).catch(faultOf)
      message.respond(JSON.stringify(answer))
    },
  )

  // An acknowledgement names no tenant. What authorises it is the tag, which only a delivered event shows.
  const acks = subscribe({ log: fabric.log, nats: readers }, 'auth', ['$JS.ACK.>'], async (message) => {
    const { subject, reply, data } = message
    const tag = subject.length <= MAX_SUBJECT && data.length <= MAX_REQUEST_BYTES && ACK_SUBJECT.exec(subject)?.[1]
    if (!tag || message.string().startsWith('+NXT')) return
    if (!reply) return fabric.nats.publish(subject, data)
    if (!mayAnswer(reply, (owner) => tagOf(owner) === tag)) return
    await fabric.nats.request(subject, data, { timeout: LIMITS.deadlineMs })
    message.respond()
  })
  return together(requests, acks)
}

function pull(readers: NatsConnection, consumer: string, message: Msg): void {
  const body = bodyOf(message)
  const request = PullRequest.parse(typeof body === 'number' ? { batch: body } : body)
  // The way back to the reader lapses, so a pull has to end first, with a status that makes the client pull again.
  if (request.expires || !request.no_wait) request.expires = Math.min(request.expires || MAX_PULL_NANOS, MAX_PULL_NANOS)
  readers.publish(`${PULL_PREFIX}.${consumer}`, JSON.stringify(request), { reply: message.reply as string })
}

/** An Ed25519 signature is deterministic and needs the key, so its digest is a stable name that nobody can guess. */
function tagger({ settings }: Fabric): (tenant: string) => string {
  const key = natsKey(keysFolder(settings), 'readers')
  const memoMethod = (tenant: string): string =>
    createHash('sha256')
      .update(key.sign(Buffer.from(`consumers of ${tenant}`)))
      .digest('hex')
      .slice(0, 32)
  const tags = new LRUCache<string, string>({ max: 4096, memoMethod })
  return (tenant) => tags.memo(tenant)
}

function bodyOf(message: Msg): unknown {
  if (message.data.length > MAX_REQUEST_BYTES)
    throw new CordonError('too_large', `a request is at most ${MAX_REQUEST_BYTES} bytes`)
  try {
    return JSON.parse(message.string() || '{}')
  } catch {
    throw new CordonError('invalid_json', 'the request is not valid JSON')
  }
}

function faultOf(error: unknown): object {
  const { code, message } = toCordonError(error)
  return { error: { code: ERROR_STATUS[code], description: message } }
}
