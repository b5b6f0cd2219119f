import { type Body, CordonError, type ErrorBody, errorBody, type Hook } from '@cordon/protocol'
import { Aliases, ContainedSources } from '@cordon/protocol/aliases'
import { LRUCache } from 'lru-cache'
import { fingerprinter } from './fingerprint.ts'
import { maskEvidence } from './masking.ts'
import { compilePolicy, type Policy } from './policy/index.ts'
import type { RunState } from './state/index.ts'
import type { Context, Outcome, Step } from './step.ts'

/** All that a step needs, as plain data that can be sent to another thread. */
export interface Job<H extends Hook> {
  hook: H
  state: RunState
  body: Body<H>
  context: Omit<Context, 'policy' | 'fingerprint'>
  found: unknown[]
  /** The policy's source and version, as JSON. */
  source: string
  key: Uint8Array
}

type Release<H extends Hook> = ReturnType<NonNullable<Outcome<H>['unenforced']>>

/** A step's outcome, or the fault that it threw, as plain data. */
export type JobResult<H extends Hook> = { outcome: Omit<Outcome<H>, 'unenforced'>; release?: Release<H> } | ErrorBody

const policies = new LRUCache<string, Policy>({
  max: 16,
  memoMethod(json) {
    const [source, version] = JSON.parse(json)
    return Object.assign(compilePolicy(source), { version })
  },
})

export function jobOf<H extends Hook>(
  hook: H,
  state: RunState,
  body: Body<H>,
  given: Context,
  ...found: unknown[]
): Job<H> {
  const { policy, fingerprint, ...context } = given
  if (!fingerprint.key) throw new Error('this fingerprint cannot be made in another thread')
  return {
    hook,
    state,
    body,
    context,
    found,
    source: JSON.stringify([policy.source, policy.version]),
    key: fingerprint.key,
  }
}

/** Runs the step, and masks its evidence too, since that is as large as the body. */
export function runJob<H extends Hook>(step: Step<H, never>, job: Job<H>): JobResult<H> {
  const context = { ...job.context, policy: policies.memo(job.source), fingerprint: fingerprinter(job.key) }
  const { contained, aliasKey } = context.controls
  // A map loses its class on the way to another thread.
  if (aliasKey) contained.source &&= new ContainedSources(contained.source, new Aliases(aliasKey, context.tenant))
  try {
    const { unenforced, ...outcome } = (step as Step<H, unknown[]>)(job.state, job.body, context, ...job.found)
    if (outcome.evidence && !outcome.evidenceMasked) {
      outcome.evidence = maskEvidence(outcome.evidence, job.state, context)
      outcome.evidenceMasked = true
    }
    return { outcome, release: context.policy.document.mode === 'observe' ? unenforced?.() : undefined }
  } catch (error) {
    if (error instanceof CordonError) return errorBody(error)
    throw error
  }
}

/** Returns or throws what the step would have in this thread. */
export function outcomeOf<H extends Hook>(result: JobResult<H>): Outcome<H> {
  if ('error' in result) throw new CordonError(result.error.code, result.error.message, { path: result.error.path })
  const { outcome, release } = result
  return release ? { ...outcome, unenforced: () => release } : outcome
}
