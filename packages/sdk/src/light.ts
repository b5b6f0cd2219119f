import type { Answer, Hook, HookInput } from '@cordon/protocol'
import { toCordonError } from '@cordon/protocol/errors'
import { refusal } from '@cordon/protocol/refusal'
import { type ConnectOptions, findEndpoint } from './endpoint.ts'
import { type HookOptions, hookSender, type SendHook } from './hooks.ts'
import { httpTransport } from './http.ts'

export type { SendHook } from './hooks.ts'
export { modelMessage } from './message.ts'
export { linkFollower } from './symlinks.ts'

/** Hooks over HTTP for a process that must start fast: it loads neither zod nor NATS. A bad setting is a denial too. */
export function httpHooks(options: ConnectOptions = {}): SendHook {
  try {
    return hookSender(httpTransport(findEndpoint(options), true), options.deadlineMs)
  } catch (error) {
    return async <H extends Hook>(_run: string, _hook: H, _body: HookInput<H>, _options?: HookOptions) =>
      refusal(toCordonError(error)) as Answer<H>
  }
}
