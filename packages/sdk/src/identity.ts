import type { ErrorBody, ExchangedToken } from '@cordon/protocol'
import { CordonError } from '@cordon/protocol/errors'
import { LIMITS } from '@cordon/protocol/limits'
import { EXCHANGE_PATH } from '@cordon/protocol/subjects'
import { Broken } from './transport.ts'

/** In this machine's time, so that a clock which is off does no harm. */
interface Held {
  token: string
  refreshAt: number
  expiresAt: number
}

/** The credential of a workload, got for the OIDC token that its platform keeps in a file. */
export class WorkloadIdentity {
  readonly #file: string
  readonly #url: string
  #held: Held | undefined
  #exchanging: Promise<Held> | undefined

  constructor(file: string, url: string) {
    if (!/^https?:\/\/[^,]+$/i.test(url))
      throw new CordonError('invalid_setting', "a token file needs the fabric's HTTP address: set CORDON_EXCHANGE_URL")
    this.#file = file
    this.#url = url.replace(/\/$/, '')
  }

  /** It waits only if no credential is good. From halfway through one's life, the next is got in the background. */
  async current(): Promise<string> {
    const [held, now] = [this.#held, Date.now()]
    if (!held || now >= held.expiresAt) return (await this.#refresh()).token
    if (now >= held.refreshAt) {
      held.refreshAt = now + (held.expiresAt - now) / 8
      this.#refresh().catch(() => {})
    }
    return held.token
  }

  /** Drops a credential that the fabric refused before its time, as after a restore or a change of keys. */
  forget(token: string): void {
    if (this.#held?.token === token) this.#held = undefined
  }

  #refresh(): Promise<Held> {
    this.#exchanging ??= this.#exchange().finally(() => {
      this.#exchanging = undefined
    })
    return this.#exchanging
  }

  async #exchange(): Promise<Held> {
    const now = Date.now()
    const { token, expiresIn } = await exchange(this.#url, await readToken(this.#file))
    const lifeMs = (expiresIn - 1) * 1000
    this.#held = { token, refreshAt: now + lifeMs / 2, expiresAt: now + lifeMs }
    return this.#held
  }
}

async function readToken(file: string): Promise<string> {
  const { readFile } = process.getBuiltinModule('node:fs/promises')
  const text = await readFile(file, 'utf8').catch(({ code }: NodeJS.ErrnoException) => {
    throw new CordonError('unauthenticated', `cannot read the token file ${file} (${code})`)
  })
  if (/^[\w-]+\.[\w-]+\.[\w-]+$/.test(text.trim())) return text.trim()
  throw new CordonError('unauthenticated', `the token file ${file} must hold one OIDC token and nothing else`)
}

async function exchange(url: string, token: string): Promise<ExchangedToken> {
  const response = await fetch(url + EXCHANGE_PATH, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}` },
    redirect: 'error',
    signal: AbortSignal.timeout(LIMITS.deadlineMs),
  }).catch((cause: unknown) => {
    throw new Broken(`cannot reach ${url} to exchange the platform's token`, cause)
  })
  const answer = ((await response.json().catch(() => null)) ?? {}) as Partial<ExchangedToken & ErrorBody>
  if (response.ok && typeof answer.token === 'string' && Number(answer.expiresIn) > 0) return answer as ExchangedToken
  const problem = answer.error?.message ?? `the exchange of the platform's token got HTTP status ${response.status}`
  if (response.status === 401) throw new CordonError('unauthenticated', problem)
  throw response.status === 403 ? new CordonError('forbidden', problem) : new Broken(problem)
}
