import { ALLOW, type Step } from '../step.ts'

export const postModel: Step<'POST_MODEL'> = (_state, { text }) => ({ decision: ALLOW, evidence: { text } })
