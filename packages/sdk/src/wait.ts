import { setTimeout as sleep } from 'node:timers/promises'
import type { Answer, HookInput } from '@cordon/protocol'
import type { WaitOptions } from './errors.ts'
import type { Run } from './run.ts'

const FIRST_PAUSE_MS = 250
const LONGEST_PAUSE_MS = 5000

/** Asks for a verdict and, while it is `ask` and there is time, asks again. Only the fabric turns it into `allow`. */
export async function awaitVerdict(
  run: Run,
  body: HookInput<'PRE_TOOL'>,
  { waitMs = 0, signal }: WaitOptions,
  onHeld?: (held: Answer<'PRE_TOOL'>) => void,
): Promise<Answer<'PRE_TOOL'>> {
  const until = Date.now() + waitMs
  let answer = await run.hook('PRE_TOOL', body, { signal })
  if (answer.verdict === 'ask') onHeld?.(answer)
  for (let pause = FIRST_PAUSE_MS; answer.verdict === 'ask' && Date.now() < until; pause *= 2) {
    await sleep(Math.min(pause, LONGEST_PAUSE_MS, until - Date.now()), undefined, { signal }).catch(() => undefined)
    if (signal?.aborted) break
    answer = await run.hook('PRE_TOOL', body, { signal })
  }
  return answer
}
