import type { JSONWebKeySet, JWTPayload, JWTVerifyOptions } from 'jose'

/** Each purpose has keys of its own, so a signature made for one is worthless for another. */
export type SigningPurpose = 'token' | 'permit' | 'checkpoint' | 'label' | 'envelope' | 'seal' | 'receipt'

/** The fabric's keys. A process has only those that its services need; using another throws. */
export interface Keys {
  /** A compact EdDSA JWT, under the purpose's current key. */
  sign(purpose: SigningPurpose, claims: JWTPayload): Promise<string>
  /** The claims, if any of the purpose's keys signed them. Throws otherwise. */
  verify(purpose: SigningPurpose, jwt: string, options?: JWTVerifyOptions): Promise<JWTPayload>
  publicKeys(purpose: SigningPurpose): JSONWebKeySet
  /** The version of the fingerprint key that new runs take. */
  fingerprintVersion(): number
  fingerprinter(tenant: string, version: number): (text: string) => string
  /** Authenticated encryption, bound to the tenant. The result is ASCII on one line. */
  encrypt(tenant: string, text: string): string
  decrypt(tenant: string, encrypted: string): string
}
