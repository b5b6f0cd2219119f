import { flowOf, lowerTrust } from '../flow.ts'
import { digestOf, joinRun, makeLabel } from '../labels.ts'
import { ALLOW, type Step } from '../step.ts'

export const userInput: Step<'USER_INPUT'> = (_state, { text, trust }, context) => {
  const flow = flowOf('user', { trust: lowerTrust('USER', trust), data: 'PUBLIC' })
  const label = makeLabel(flow, { sourceRef: 'user', contentRole: 'INSTRUCTION', digest: digestOf(text) }, context)
  const changes = [{ run: { prompted: true }, ...joinRun(flow) }]
  return { decision: ALLOW, reply: { label }, changes, notes: [{ type: 'label', data: { label } }], evidence: { text } }
}
