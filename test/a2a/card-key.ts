import { exportJWK, generateKeyPair } from 'jose'

export async function newCardKey(kid = 'card-1') {
  const pair = await generateKeyPair('ES256', { extractable: true })
  const named = async (key) => ({ ...(await exportJWK(key)), kid, alg: 'ES256' })
  return { privateKey: await named(pair.privateKey), publicKey: await named(pair.publicKey) }
}
