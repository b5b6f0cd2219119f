import type { Check } from '../call/call.ts'
import { aboutCall } from '../checks/explain.ts'

/** Once the classifier has flagged something, grounding is no longer enough for an effect. */
export const notSuspected: Check = (call, { context: { suspect } }) =>
  suspect === undefined || call.sink === 'NONE'
    ? []
    : [aboutCall(call, 'injection_suspected', `the classifier flagged ${suspect}, so a person must approve`, suspect)]
