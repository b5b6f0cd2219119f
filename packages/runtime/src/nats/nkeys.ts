import { sign } from 'node:crypto'
import { type KeyPair, Prefix } from '@nats-io/nkeys'
import { Codec } from '@nats-io/nkeys/lib/codec.js'
import { type NatsIdentity, readKeyFile, type StoredKey } from '../key-files.ts'
import { signingKey } from '../keys.ts'

export type NatsKey = Pick<KeyPair, 'getPublicKey' | 'sign'>

/**
 * The key with which an identity logs in, or with which the `issuer` signs logins. It signs natively: the library's
 * own key pair takes milliseconds a call, which anyone who can reach NATS could make the auth service spend.
 */
export function natsKey(folder: string, name: NatsIdentity | 'issuer'): NatsKey {
  const { secret } = readKeyFile(folder, `nats-${name}`).at(-1) as StoredKey
  const { privateKey, publicKey } = signingKey(Buffer.from(secret, 'base64url'), name)
  const raw = Buffer.from(publicKey.export({ format: 'jwk' }).x as string, 'base64url')
  const nkey = Buffer.from(Codec.encode(name === 'issuer' ? Prefix.Account : Prefix.User, raw)).toString()
  return { getPublicKey: () => nkey, sign: (input) => sign(null, input, privateKey) }
}
