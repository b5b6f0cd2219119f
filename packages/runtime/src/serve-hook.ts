import {
  type Answer,
  type BaseAnswer,
  type Body,
  CordonError,
  checkId,
  HOOKS,
  type Hook,
  hookSubject,
  refusal,
  stringifyJson,
  TRACE_HEADER,
  tooLarge,
} from '@cordon/protocol'
import type { Msg } from '@nats-io/transport-node'
import { Admission } from './admission.ts'
import { answerHook, type HookHandler } from './answer-hook.ts'
import type { Fabric, Running } from './fabric.ts'
import { refuseUnrecorded } from './faults.ts'
import { bodyOf, type Caller, callerOf } from './hook-request.ts'
import { MAX_PAYLOAD } from './nats/server-config.ts'
import { subscribe } from './subscribe.ts'
import { describeSpan, inServerSpan, METRICS } from './telemetry/index.ts'

const admission = new Admission()

/** Adds to a committed `allow`. It runs outside the run's turn, so it may send further hooks for the same run. */
export type Completion<H extends Hook> = (answer: Answer<H>, body: Body<H>, caller: Caller) => Promise<Answer<H>>

/** Answers a hook on NATS, each time only after the commit. Whatever goes wrong on the way is a denial. */
export function serveHook<H extends Hook>(
  fabric: Fabric,
  hook: H,
  handler: HookHandler<H>,
  complete?: Completion<H>,
): Running {
  const answer = async (caller: Caller, message: Msg): Promise<Answer<H>> => {
    try {
      checkId('run', caller.run)
      const work = async (): Promise<Answer<H>> => {
        const body = bodyOf(hook, message)
        const given = await answerHook(fabric, hook, caller, body, handler)
        return complete && given.verdict === 'allow' && !(body instanceof CordonError)
          ? complete(given, body, caller)
          : given
      }
      return await admission.admit(caller.tenant, message.data.length, work)
    } catch (error) {
      return refuseUnrecorded(fabric.log, error) as Answer<H>
    }
  }
  const everyone = { hook, tenant: '*', agent: '*', run: '*' }
  const subjects = [hookSubject(everyone, 'hook'), hookSubject(everyone, 'front')]
  return subscribe(fabric, HOOKS[hook].service, subjects, async (message) => {
    const caller = callerOf(hook, message)
    if (!caller) return fabric.log.warn({ hook }, "dropped a hook whose reply subject is not its sender's inbox")
    const given = await inServerSpan(hook, message.headers?.get(TRACE_HEADER), () =>
      measured(caller, () => answer(caller, message)),
    )
    const reply = Buffer.from(stringifyJson(given))
    message.respond(reply.length <= MAX_PAYLOAD ? reply : stringifyJson(refusal(tooLarge('answer'))))
  })
}

async function measured({ hook, tenant, agent }: Caller, answer: () => Promise<BaseAnswer>): Promise<BaseAnswer> {
  const start = performance.now()
  const given = await answer()
  const { verdict, decisionId, reasons } = given
  METRICS.hookSeconds.observe({ hook }, (performance.now() - start) / 1000)
  METRICS.verdicts.inc({ hook, verdict })
  describeSpan(() => ({
    'cordon.tenant': tenant,
    'cordon.agent': agent,
    'cordon.decision.id': decisionId,
    'cordon.verdict': verdict,
    'cordon.reasons': reasons.map(({ code }) => code),
  }))
  return given
}
