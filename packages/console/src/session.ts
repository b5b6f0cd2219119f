import type { Operation } from '@cordon/protocol'
import { LINK_FIELD, PROOF_HEADER, SIGN_IN_PATHS } from '@cordon/protocol/sessions'
import { operationsClient } from '@cordon/sdk/operations'

/** Unlike a cookie, local storage belongs to one port. Every tab shares it, so an approval link needs no new sign-in. */
const PROOF_KEY = 'cordon.proof'
const RETURN_KEY = 'cordon.return'

/** The API, as the person who is signed in. */
export function client(): ReturnType<typeof operationsClient> {
  return operationsClient({ url: location.origin, headers: { [PROOF_HEADER]: localStorage.getItem(PROOF_KEY) ?? '-' } })
}

export function hasSession(): boolean {
  return localStorage.getItem(PROOF_KEY) !== null
}

/** Finishes the sign-in that the address holds, if it holds one. Gives the reason if that fails. */
export async function arrive(): Promise<string | undefined> {
  const link = linkSecret()
  const isReturn = location.pathname === SIGN_IN_PATHS.oidcReturn
  if (!link && !isReturn) return undefined
  const secret = link ?? location.search
  history.replaceState(null, '', isReturn ? (sessionStorage.getItem(RETURN_KEY) ?? '/console/') : location.pathname)
  try {
    const path = link ? SIGN_IN_PATHS.session : SIGN_IN_PATHS.oidcFinish
    localStorage.setItem(PROOF_KEY, (await ask<{ proof: string }>('POST', path, { secret })).proof)
    return undefined
  } catch (error) {
    return (error as Error).message
  }
}

/** Starts afresh when a link is pasted into this tab, or another tab signs in or out, so that no page mixes two people. */
export function watchArrivals(): void {
  addEventListener('hashchange', () => linkSecret() && location.reload())
  addEventListener('storage', ({ key }) => key === PROOF_KEY && location.reload())
}

export function signInMethods(): Promise<{ oidc: boolean }> {
  return ask('GET', SIGN_IN_PATHS.methods)
}

export async function leaveForProvider(): Promise<void> {
  sessionStorage.setItem(RETURN_KEY, location.pathname + location.search)
  location.assign((await ask<{ url: string }>('POST', SIGN_IN_PATHS.oidcStart)).url)
}

export async function signOut(): Promise<void> {
  await ask('DELETE', SIGN_IN_PATHS.session)
  localStorage.removeItem(PROOF_KEY)
  location.assign('/console/')
}

function linkSecret(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get(LINK_FIELD)
}

/** These routes are no operations, but they answer and fail in the same way. */
function ask<Answer>(method: Operation['method'], path: string, input: Record<string, string> = {}): Promise<Answer> {
  return client().call({ method, path } as Operation, input) as Promise<Answer>
}
