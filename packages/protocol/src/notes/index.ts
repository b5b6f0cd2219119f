import type { z } from 'zod'
import { ApprovalFacts, ReadBackFacts } from './approvals.ts'
import { BranchFacts } from './context.ts'
import { MemoryFacts, MessageFacts } from './lineage.ts'
import { PinFacts, ScopeFacts } from './pins.ts'
import { PolicyFacts } from './policy.ts'
import {
  ContainmentFacts,
  DetectionFacts,
  ErasureFacts,
  ExportFacts,
  IncidentFacts,
  RecallFacts,
  RetentionFacts,
  SealFacts,
  WebhookFacts,
} from './response.ts'
import { DecisionFacts, LabelFacts } from './runs.ts'

/** The public facts that an entry can hold, by event type. They hold no secrets, content or model reasoning. */
export const NOTES = {
  decision: DecisionFacts,
  label: LabelFacts,
  policy: PolicyFacts,
  pin: PinFacts,
  scopes: ScopeFacts,
  approval: ApprovalFacts,
  readback: ReadBackFacts,
  memory: MemoryFacts,
  message: MessageFacts,
  branch: BranchFacts,
  incident: IncidentFacts,
  containment: ContainmentFacts,
  recall: RecallFacts,
  detection: DetectionFacts,
  seal: SealFacts,
  retention: RetentionFacts,
  erasure: ErasureFacts,
  webhook: WebhookFacts,
  export: ExportFacts,
}

export type NoteType = keyof typeof NOTES
/** One public fact in an entry. The relay publishes each as one event. */
export type Note = { [Type in NoteType]: { type: Type; data: z.infer<(typeof NOTES)[Type]> } }[NoteType]
