import { promisify } from 'node:util'
import { deflateRaw, deflateRawSync, inflateRawSync } from 'node:zlib'

/** Ciphertext does not compress, so text is compressed first. Below this size, that costs more than it saves. */
const WORTH_COMPRESSING = 2048
/** From this size on, another thread does it. */
const WORTH_A_THREAD = 16 * 1024
const FASTEST = { level: 1, chunkSize: 256 * 1024 }
/** No JSON text starts with this byte. */
const COMPRESSED = Buffer.of(1)

const deflate = promisify(deflateRaw)

/** JSON text as bytes to encrypt. */
export function pack(json: string): Buffer | Promise<Buffer> {
  if (json.length < WORTH_COMPRESSING) return Buffer.from(json)
  if (json.length < WORTH_A_THREAD) return Buffer.concat([COMPRESSED, deflateRawSync(json, { level: 1 })])
  return deflate(json, FASTEST).then((bytes) => Buffer.concat([COMPRESSED, bytes]))
}

export function unpack(packed: Buffer): string {
  return (packed[0] === COMPRESSED[0] ? inflateRawSync(packed.subarray(1)) : packed).toString()
}
