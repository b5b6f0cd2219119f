import type { Change, Context, Effects, PackedMap, RunState } from '@cordon/engine'
import { type Append, GroupCommit, type Head, hashOf, type Link, linkAfter } from '@cordon/ledger'
import { CordonError, type Entry, entryId, type RunKey, stringifyJson } from '@cordon/protocol'
import { commitWith, type SideWrites } from './commit.ts'
import type { Fabric } from './fabric.ts'
import type { FoldedRun } from './folded-run.ts'
import { KeyedQueue } from './keyed-queue.ts'
import { RunCache, runId } from './run-cache.ts'
import { inSpan, METRICS } from './telemetry/index.ts'
import type { TenantView } from './tenants.ts'

/** Each lost race means that another replica made progress, so this many in a row is overload, not bad luck. */
const MAX_ATTEMPTS = 200

type Parts = Pick<Fabric, 'db' | 'nats' | 'log' | 'keys' | 'tenants'>

/** What a step sees in one attempt. */
export interface Attempt {
  state: RunState
  context: Context
  tenant: TenantView
  /** The places of entries that may be retried, by the fingerprint of their event id. */
  retries: PackedMap<number>
}

/** One entry, with all that commits along with it. */
export interface Draft extends Effects, SideWrites, Pick<Entry, 'retry'>, Pick<Append, 'answer'> {
  /** For the first entry of a run that inherits another's fingerprints, that run's version of the key. */
  keyVersion?: number | undefined
}

/** A step's result. It is returned only once its draft, if it has one, is committed. */
export interface Proposal<T> {
  result: T
  draft?: Draft
}

/**
 * What a first attempt starts from: the database, the caches, or the caches and else an empty run. A wrong guess costs
 * a second attempt.
 */
export type Start = 'fresh' | 'cached' | 'new'

export type RunView = Head & { state: RunState; keyVersion: number | undefined }

/** Folds, decides and appends. Any replica can serve any run: a step made on stale knowledge fails to commit, and runs again. */
export class Runs {
  readonly #parts: Parts
  readonly #cache: RunCache
  readonly #commits: GroupCommit
  readonly #queue = new KeyedQueue()

  constructor(parts: Parts) {
    this.#parts = parts
    this.#cache = new RunCache(parts)
    this.#commits = new GroupCommit(parts.db)
  }

  /** The run as committed by now, to be read and not changed. A run that does not exist has `seq` 0. */
  async read(key: RunKey): Promise<RunView> {
    const { head, folded } = await this.#cache.fresh(key)
    return { ...head, state: folded.state, keyVersion: folded.keyVersion }
  }

  /** Appends an entry outside any hook. The step sees fresh state, may run several times, and may throw to append nothing. */
  update<Plan extends Effects & SideWrites>(
    key: RunKey,
    actor: string,
    step: (state: RunState, context: Context) => Plan | Promise<Plan>,
  ): Promise<Plan> {
    return this.propose(key, actor, 'fresh', async ({ state, context }) => {
      const plan = await step(state, context)
      return { result: plan, draft: plan }
    })
  }

  /** Runs `step` until its draft commits. */
  propose<T>(key: RunKey, actor: string, start: Start, step: (attempt: Attempt) => Promise<Proposal<T>>): Promise<T> {
    const { tenants } = this.#parts
    return this.#queue.run(runId(key), async () => {
      const isFresh = start === 'fresh'
      let run = isFresh ? undefined : this.#cache.likely(key)
      if (!run || (run.head.seq === 0 && start !== 'new')) run = await this.#cache.fresh(key)
      let tenant = await (isFresh ? tenants.refresh(key.tenant) : tenants.lastKnown(key.tenant))
      const exhausted = new Set<string>()
      let inherited: number | undefined
      for (let attempts = 0; attempts < MAX_ATTEMPTS; attempts++) {
        const { head, folded } = run
        const keyVersion = folded.keyVersion ?? inherited ?? this.#parts.keys.fingerprintVersion()
        const context = this.#context(key, actor, head, keyVersion, tenant, exhausted)
        const { result, draft } = await step({ state: folded.state, retries: folded.retries, context, tenant })
        if (!draft) return result
        // The step has found the run's parent, and must make its fingerprints again under that one's key.
        inherited = draft.keyVersion
        if (!folded.keyVersion && (inherited ?? keyVersion) !== keyVersion) continue

        const append = toAppend(head, context, draft, tenant, folded.keyVersion ? undefined : keyVersion)
        const outcome = await this.#commit(run, append, draft)
        if (outcome === 'appended') return result
        if (outcome === 'conflict') run = await this.#cache.fresh(key, run)
        else if (outcome === 'stale') tenant = await tenants.refresh(key.tenant)
        else for (const spent of outcome.exhausted) exhausted.add(spent)
      }
      throw new CordonError('overloaded', 'too many replicas are writing to this run at once')
    })
  }

  #context(
    key: RunKey,
    agent: string,
    head: Head,
    keyVersion: number,
    view: TenantView,
    exhausted: Set<string>,
  ): Context {
    const { tenant, run } = key
    const { policy, controls } = view
    const fingerprint = this.#parts.keys.fingerprinter(tenant, keyVersion)
    return {
      tenant,
      run,
      agent,
      id: entryId(run, head.seq + 1),
      now: Date.now(),
      policy,
      controls,
      fingerprint,
      exhausted,
    }
  }

  async #commit(run: FoldedRun, append: Append & Link<Change>, side: SideWrites): ReturnType<typeof commitWith> {
    const isAlone = side.writes !== undefined || (side.spends?.length ?? 0) > 0
    const start = performance.now()
    const outcome = await inSpan('commit', () =>
      isAlone ? commitWith(this.#parts.db, append, side) : this.#commits.append(append),
    )
    METRICS.commitSeconds.observe((performance.now() - start) / 1000)
    if (outcome === 'appended') this.#cache.committed(run, append)
    else METRICS.commitRetries.inc({ cause: typeof outcome === 'string' ? outcome : 'exhausted' })
    return outcome
  }
}

function toAppend(
  head: Head,
  context: Context,
  draft: Draft,
  view: TenantView,
  keyVersion?: number,
): Append & Link<Change> {
  const { tenant, run, agent: actor, now: at } = context
  const { changes = [], notes = [], retry, answer, approval } = draft
  const evidence = draft.evidence && stringifyJson(draft.evidence)
  const content = { tenant, run, at, actor, keyVersion, retry, evidence: evidence && hashOf(evidence), changes, notes }
  const { entry, body, hash } = linkAfter(head, content)
  return { entry, body, hash, controlVersion: view.version, evidence, answer, approval }
}
