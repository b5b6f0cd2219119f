import { type Claims, claimsOf } from './claims.ts'

const SHORTEST_PAUSE_MS = 250
const LONGEST_PAUSE_MS = 60_000

/** Keeps a token fresh from halfway through its life, also while the agent is idle. It keeps no process alive. */
export class RenewingToken {
  current: string
  readonly #renew: (token: string) => Promise<string>
  #timer: NodeJS.Timeout | undefined
  #stopped = false

  constructor(token: string, renew: (token: string) => Promise<string>) {
    this.current = token
    this.#renew = renew
    this.#schedule(SHORTEST_PAUSE_MS)
  }

  stop(): void {
    this.#stopped = true
    clearTimeout(this.#timer)
  }

  #schedule(soonestMs: number): void {
    const claims = renewable(this.current)
    if (!claims || this.#stopped) return
    // Short steps, because a timer does not count the time that a machine spends suspended.
    const pause = Math.min(LONGEST_PAUSE_MS, Math.max(soonestMs, claims.staleAt - Date.now()))
    this.#timer = setTimeout(() => this.#tick(claims), pause).unref()
  }

  async #tick({ staleAt, expiresAt }: Claims): Promise<void> {
    if (Date.now() < staleAt) return this.#schedule(0)
    // After a failure the old token still serves. If it runs out, hooks are denied as `unauthenticated`.
    this.current = await this.#renew(this.current).catch(() => this.current)
    this.#schedule(Math.max(SHORTEST_PAUSE_MS, (expiresAt - Date.now()) / 8))
  }
}

function renewable(token: string): Claims | undefined {
  try {
    const claims = claimsOf(token)
    return Date.now() < claims.expiresAt && claims.expiresAt < claims.endsAt ? claims : undefined
  } catch {
    return undefined
  }
}
