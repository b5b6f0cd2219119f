import type { IncomingMessage } from 'node:http'
import { type Json, JsonObject, LIMITS, parseAs, parseJson, tooLarge } from '@cordon/protocol'
import { OVERSIZE } from '@cordon/runtime'
import type { FastifyRequest } from 'fastify'

/** A client reads no answer before it has sent its body, so a body somewhat past the limit is read and thrown away. */
const MAX_DISCARDED_BYTES = 8 * LIMITS.bodyBytes

export type RawBody = Buffer | typeof OVERSIZE | undefined

/** Reads a body as bytes. One past the limit is a value and not a fault, because its run must still hear of it. */
export function readBody(_: FastifyRequest, stream: IncomingMessage): Promise<RawBody> {
  return new Promise((resolve, reject) => {
    let chunks: Buffer[] = []
    let size = 0
    stream.on('data', (chunk: Buffer) => {
      size += chunk.length
      if (size <= LIMITS.bodyBytes) chunks.push(chunk)
      else chunks = []
      if (size > MAX_DISCARDED_BYTES) resolve(OVERSIZE)
    })
    stream.on('end', () => resolve(size > LIMITS.bodyBytes ? OVERSIZE : Buffer.concat(chunks)))
    stream.on('error', reject)
  })
}

export function fieldsOf(body: RawBody): Record<string, Json> {
  if (body === OVERSIZE) throw tooLarge()
  return body?.length ? parseAs(JsonObject, parseJson(new TextDecoder().decode(body))) : {}
}
