import { finished } from 'node:stream'
import { CordonError, type Json, JsonObject, LIMITS, parseAs, parseJson, tooLarge } from '@cordon/protocol'
import { type Hold, OVERSIZE } from '@cordon/runtime'
import type { FastifyRequest } from 'fastify'

/** A client reads no answer before it has sent its body, so a body somewhat past the limit is read and thrown away. */
const MAX_DISCARDED_BYTES = 8 * LIMITS.bodyBytes

/**
 * Reads a body as bytes, and asks `hold` for room before it keeps any. One past the limit is a value and not a fault,
 * because its run must still hear of it.
 */
export function readBody({ raw, headers }: FastifyRequest, hold?: Hold): Promise<Buffer | typeof OVERSIZE> {
  return new Promise((resolve, reject) => {
    const stated = Number(headers['content-length'] ?? 0)
    const chunks: Buffer[] = []
    let size = 0
    const fits = (): boolean => Math.max(stated, size) <= LIMITS.bodyBytes
    const makeRoom = (): void => hold?.(fits() ? Math.max(stated, size) : 0)
    const take = (chunk: Buffer): void => {
      size += chunk.length
      if (fits()) chunks.push(chunk)
      else chunks.length = 0
      try {
        makeRoom()
        if (size > MAX_DISCARDED_BYTES) end(() => resolve(OVERSIZE))
      } catch (error) {
        end(() => reject(error))
      }
    }
    const end = (settle: () => void): void => {
      raw.off('data', take)
      settle()
      chunks.length = 0
    }
    makeRoom()
    finished(raw.on('data', take), (error) => {
      if (error) end(() => reject(new CordonError('invalid_request', 'the body was cut short')))
      else end(() => resolve(fits() ? Buffer.concat(chunks) : OVERSIZE))
    })
  })
}

export async function readFields(request: FastifyRequest, hold?: Hold): Promise<Record<string, Json>> {
  const body = await readBody(request, hold)
  if (body === OVERSIZE) throw tooLarge()
  return body.length > 0 ? parseAs(JsonObject, parseJson(new TextDecoder().decode(body))) : {}
}
