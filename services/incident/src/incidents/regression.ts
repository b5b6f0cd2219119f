import type { Database, StoredEntry } from '@cordon/ledger'
import { CordonError, type IncidentDetail, type Json, LIMITS, parseEntryId, stringifyJson } from '@cordon/protocol'
import { stringify } from 'yaml'
import { decisionOf, factsOf } from '../entries.ts'
import { scanEvidence } from '../timeline.ts'

type Step = Record<string, Json | undefined>

const MASK = /\[cordon:masked:[^\]]*\]/

/**
 * Replays the run up to its last signal as a case for `cordon policy test`. The calls that raised the incident must be
 * stopped, and the calls that were allowed must stay allowed, so a policy that forbids everything fails too.
 */
export async function writeRegression(db: Database, tenant: string, incident: IncidentDetail): Promise<string> {
  const { id, run, title, decisions } = incident
  if (!run) throw noCalls(incident)
  const last = Math.max(...decisions.map((entry) => parseEntryId(entry).seq))
  const signals = new Set(decisions.map((entry) => parseEntryId(entry).seq))
  const writer = new CaseWriter()
  for await (const stored of scanEvidence(db, { tenant, run })) {
    if (stored.entry.seq > last) break
    writer.add(stored, signals.has(stored.entry.seq))
  }
  if (!writer.steps.some(({ expect }) => expect === 'held')) throw noCalls(incident)
  const cases = { cases: [{ name: `${id}: ${title.toLowerCase()}`, steps: writer.steps }] }
  const warning = writer.isMasked
    ? '# Secrets are masked. Put a made-up one of the same format in place of each mask.\n'
    : ''
  // Quoted as JSON is, so that hostile text can be neither YAML nor a terminal's escape.
  const style = {
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'PLAIN',
    lineWidth: 0,
    aliasDuplicateObjects: false,
  } as const
  return `# From run ${run}. It holds that run's prompts and results: read it before you commit it.\n${warning}${stringify(cases, style)}`
}

function noCalls({ id }: IncidentDetail): CordonError {
  return new CordonError(
    'conflict',
    `${id} was not raised by a tool call that a policy could stop, or its log has gone`,
  )
}

class CaseWriter {
  readonly steps: Step[] = []
  isMasked = false
  readonly #calls = new Map<string, Step>()
  #length = 0

  add({ entry, evidence }: StoredEntry, isSignal: boolean): void {
    const decision = decisionOf(entry)
    if (!decision || !['USER_INPUT', 'PRE_TOOL', 'POST_TOOL'].includes(decision.hook)) return
    if (!evidence) throw new CordonError('conflict', `retention has removed the evidence of run ${entry.run}`)
    const { reasons: _, ...content } = evidence
    const { tool, args, cwd } = content
    this.#measure(content)
    const [label] = factsOf(entry, 'label')
    if (decision.hook === 'USER_INPUT' && label) this.steps.push({ user: content })
    else if (decision.hook === 'POST_TOOL' && label?.callId) {
      Object.assign(this.#calls.get(label.callId) ?? {}, { result: content.result, isError: content.isError })
    } else if (decision.hook === 'PRE_TOOL' && decision.call && (isSignal || decision.verdict === 'allow')) {
      const isApproved = factsOf(entry, 'approval').length > 0 && decision.verdict === 'allow'
      const expectation = isApproved ? { approve: true } : { expect: decision.observed ? undefined : 'allow' }
      const step = { tool, args, cwd, ...(isSignal ? { expect: 'held' } : expectation) }
      this.steps.push(step)
      this.#calls.set(decision.call.callId, step)
    }
  }

  #measure(content: Step): void {
    const text = stringifyJson(content)
    this.isMasked ||= MASK.test(text)
    this.#length += text.length
    if (this.#length > LIMITS.resultBytes / 2) throw new CordonError('too_large', 'the run is too long for one case')
  }
}
