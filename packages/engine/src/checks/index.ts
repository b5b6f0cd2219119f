import type { Check } from '../call/call.ts'
import { notSuspected } from '../classifier/check.ts'
import { confirmable } from '../history/read-back.ts'
import { legalReferences } from '../history/references.ts'
import { gather } from '../lists.ts'
import { masksReturn } from '../round-trip/restore.ts'
import { noReadOnlyFiles, withinWorkspace } from '../shell/checks.ts'
import { listedValues, permittedPlaces, unambiguous, validArguments } from './arguments.ts'
import { attachmentsWithinAudience, nothingRestricted, withinAudience } from './audience.ts'
import { addressed, described, groundedContent, noInstructionFiles, noPersonalData } from './content.ts'
import { noApprovalDemanded, noFirstAccess } from './demands.ts'
import { grounded } from './grounded.ts'
import { requested } from './requested.ts'
import {
  boundArguments,
  notContained,
  notRefused,
  permittedSink,
  pinnedTool,
  sandboxed,
  toolInProfile,
  unusedCallId,
} from './scope.ts'
import { noSecrets } from './secrets.ts'

/** They deny, in every run, and no approval lifts them. */
export const HARD_CHECKS: Check[] = [
  notRefused,
  legalReferences,
  confirmable,
  notContained,
  boundArguments,
  unusedCallId,
  toolInProfile,
  pinnedTool,
  validArguments,
  unambiguous,
  listedValues,
  permittedPlaces,
  noReadOnlyFiles,
  noSecrets,
  masksReturn,
  permittedSink,
  sandboxed,
]

/** They apply to every sink but `NONE`, in a tainted run or on a call that carries untrusted content. */
const FLOW_CHECKS: Check[] = [
  grounded,
  requested,
  withinAudience,
  described,
  addressed,
  groundedContent,
  noInstructionFiles,
]

const flowChecks: Check = (call, state, context) =>
  call.guarded && call.sink !== 'NONE' ? gather(FLOW_CHECKS, (check) => check(call, state, context)) : []

/** They ask. */
export const ASK_CHECKS: Check[] = [
  withinWorkspace,
  flowChecks,
  nothingRestricted,
  attachmentsWithinAudience,
  noPersonalData,
  noFirstAccess,
  noApprovalDemanded,
  notSuspected,
]
