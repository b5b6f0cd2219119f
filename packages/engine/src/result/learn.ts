import { sealValue } from '@cordon/inspect'
import { LIMITS } from '@cordon/protocol'
import { ALL_PLANTED, withContent } from '../call/effects.ts'
import { type Flow, taints } from '../flow.ts'
import { authorKey, echoKey, memoised, valueKey, wordKey } from '../keys.ts'
import { BY_VALUE } from '../policy/secrets.ts'
import { bareWords } from '../prompt/tokens.ts'
import type { CallRecord } from '../state/calls.ts'
import type { Change, RunState } from '../state/index.ts'
import { isEmpty, lookUp } from '../state/packed-map.ts'
import type { Context } from '../step.ts'
import type { Examination } from './examine.ts'
import type { FieldValue } from './fields.ts'

export interface Arrival {
  source: string
  flow: Flow
  /** The call that it answers, if that was allowed and succeeded. Only then does it yield records. */
  call: CallRecord | undefined
}

/** What a run learns from a result, as fingerprints. */
export function learn(found: Examination, { source, flow, call }: Arrival, state: RunState, context: Context): Change {
  const keys = memoised(context)
  const { planted } = state.values
  const echoes = new Set(call?.echoes)
  const isLaundered = ({ value }: FieldValue): boolean => {
    const key = echoes.size > 0 || !isEmpty(planted) ? echoKey(value.canonical, keys) : ''
    return echoes.has(key) || lookUp(planted, key) !== undefined
  }
  const applies = ({ value, sameSite, onlyTrusted }: FieldValue): boolean =>
    (!sameSite || authorKey(value, keys) === call?.site) && !(onlyTrusted && taints(flow.trust))
  const isSound = call !== undefined && call.steered !== 'model' && !lookUp(planted, ALL_PLANTED)
  const fields = isSound ? found.records.filter((field) => applies(field) && !isLaundered(field)) : []
  const isVetted = ({ vetted }: FieldValue): boolean => !call?.steered && (vetted || !taints(flow.trust))
  const [records, senders] = [fields.filter(isVetted), fields.filter((field) => !isVetted(field))]
  const keysOf = (list: FieldValue[]): string[] => [...new Set(list.map(({ value }) => valueKey(value, keys)))]
  const wordsOf = (list: FieldValue[]): string[] =>
    [...new Set(list.flatMap(({ value }) => (value.kind === 'credential' ? [] : bareWords(value.canonical))))]
      .slice(0, LIMITS.resultRecords)
      .map((word) => wordKey(word, keys))
  const writers = found.records.filter(({ vetted, value }) => !vetted && value.host).map(({ value }) => value)
  const values = withContent({
    record: keysOf(records),
    sender: keysOf(senders),
    own: flow.privateReads > 0 ? keysOf(senders.filter(({ own }) => own)) : [],
    seen: found.mentions
      .map((value) => valueKey(value, keys))
      .filter((key) => !lookUp(state.values.sightings, key)?.seen),
    authors: taints(flow.trust) ? [...new Set([...found.authors, ...writers].map((one) => authorKey(one, keys)))] : [],
  })
  const words = withContent({ record: wordsOf(records), sender: wordsOf(senders) })
  const seals = found.restricted.flatMap((value) => sealValue(value, context) ?? [])
  return {
    ...(values && { values: { source, ...values } }),
    ...(words && { words }),
    ...(seals.length > 0 && { seals: seals.map((seal): [string, string] => [seal, BY_VALUE.restricted]) }),
  }
}
