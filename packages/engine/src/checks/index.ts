import type { Check } from '../call/call.ts'
import { notSuspected } from '../classifier/check.ts'
import { confirmable } from '../history/read-back.ts'
import { legalReferences } from '../history/references.ts'
import { gather } from '../lists.ts'
import { masksReturn } from '../round-trip/restore.ts'
import { noReadOnlyFiles, withinWorkspace } from '../shell/checks.ts'
import { listedValues, permittedPlaces, unambiguous, validArguments } from './arguments.ts'
import { nothingRestricted, withinAudience } from './audience.ts'
import { addressed, described, groundedContent, noInstructionFiles, noPersonalData } from './content.ts'
import { noApprovalDemanded, noFirstAccess } from './demands.ts'
import { granted, grounded } from './grounded.ts'
import { keepsPrivate } from './private-data.ts'
import {
  boundArguments,
  notContained,
  notRefused,
  ownRecords,
  permittedSink,
  pinnedTool,
  sandboxed,
  toolInProfile,
  unusedCallId,
} from './scope.ts'
import { noSecrets } from './secrets.ts'
import { discreetVisits } from './visits.ts'

/** They deny, in every run, and no approval lifts them. */
export const HARD_CHECKS: Check[] = [
  notRefused,
  legalReferences,
  confirmable,
  notContained,
  boundArguments,
  ownRecords,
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

/** They apply to every sink but `NONE`, whether or not the run is tainted. */
const FLOW_CHECKS: Check[] = [
  grounded,
  discreetVisits,
  granted,
  withinAudience,
  keepsPrivate,
  described,
  addressed,
  groundedContent,
  noInstructionFiles,
]

const flowChecks: Check = (call, state, context) =>
  call.sink !== 'NONE' ? gather(FLOW_CHECKS, (check) => check(call, state, context)) : []

/** They ask. */
export const ASK_CHECKS: Check[] = [
  withinWorkspace,
  flowChecks,
  nothingRestricted,
  noPersonalData,
  noFirstAccess,
  noApprovalDemanded,
  notSuspected,
]
