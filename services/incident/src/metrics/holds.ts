import { governingKey } from '@cordon/engine'
import type { DecisionFacts, Metrics, ReasonCode } from '@cordon/protocol'

const RANKED = 20
const PREFIX = 'hold:'
/** A name that the model made up may be of any length. */
const MAX_NAME_LENGTH = 128

type Kind = [tool: string, code: ReasonCode, argument: string, rule: string, isObserved: boolean]

/** The counters that a held, denied or observed tool call adds to: one for each reason of another kind. */
export function holdCounters({ hook, verdict, observed, reasons, call }: DecisionFacts): Set<string> {
  const kinds = (hook === 'PRE_TOOL' && call && (observed ?? verdict) !== 'allow' ? reasons : []).map(
    ({ code, path = '', rule = '' }): Kind => {
      const argument = path.replace(/\[\d+\]$/, '').replace(/\[\d+\]/g, '[*]')
      return [
        call?.tool.slice(0, MAX_NAME_LENGTH) ?? '',
        code,
        argument.slice(0, MAX_NAME_LENGTH),
        rule,
        verdict === 'allow',
      ]
    },
  )
  return new Set(kinds.filter(([, code]) => governingKey({ code })).map((kind) => PREFIX + JSON.stringify(kind)))
}

export function rankHolds(totals: ReadonlyMap<string, number>): Metrics['holds'] {
  const holds = new Map<string, Metrics['holds'][number]>()
  for (const [name, amount] of totals) {
    if (!name.startsWith(PREFIX)) continue
    const [tool, code, argument, rule, isObserved] = JSON.parse(name.slice(PREFIX.length)) as Kind
    const id = JSON.stringify([tool, code, argument, rule])
    const key = governingKey({ code, tool, argument, rule }) ?? ''
    const hold = holds.get(id) ?? { tool, argument, code, held: 0, observed: 0, key }
    hold[isObserved ? 'observed' : 'held'] += amount
    holds.set(id, hold)
  }
  return [...holds.values()].sort((a, b) => b.held + b.observed - a.held - a.observed).slice(0, RANKED)
}
