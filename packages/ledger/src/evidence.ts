import { unpack } from './packing.ts'
import type { RunCipher } from './vault.ts'

/** An entry's evidence as it is stored. */
export interface EncryptedEvidence {
  bytes: Buffer
  /** The bytes of its JSON. */
  size: number
}

export function encryptEvidence(packed: Buffer, size: number, cipher: RunCipher, seq: number): EncryptedEvidence {
  return { bytes: cipher.encrypt(packed, `evidence ${seq}`), size }
}

/** Its JSON. Nothing if it was altered or moved. */
export function decryptEvidence(bytes: Uint8Array, cipher: RunCipher, seq: number): string | undefined {
  const packed = cipher.decrypt(bytes, `evidence ${seq}`)
  return packed && unpack(packed)
}
