import type { SendHook } from './hooks.ts'
import type { OperationsClient } from './operations.ts'
import type { Run } from './run.ts'
import type { SecretSource } from './secrets.ts'

/** What a client shares with its runs. */
export interface Link {
  send: SendHook
  /** Absent over NATS. */
  api: OperationsClient | undefined
  secrets: SecretSource | undefined
}

export interface RunLink extends Link {
  run: Run
}
