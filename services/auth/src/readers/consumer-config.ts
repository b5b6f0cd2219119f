import { CordonError, eventSubject } from '@cordon/protocol'
import { z } from 'zod'

/** The options that a reader may set. Any other is dropped, so that a new server feature cannot open a way out. */
const ReaderConfig = z.object({
  durable_name: z.string().optional(),
  description: z.string().optional(),
  deliver_subject: z.string().optional(),
  filter_subject: z.string().optional(),
  filter_subjects: z.array(z.string()).nullish(),
  deliver_policy: z.string().optional(),
  opt_start_seq: z.number().optional(),
  opt_start_time: z.string().optional(),
  ack_policy: z.string().optional(),
  ack_wait: z.number().optional(),
  max_deliver: z.number().optional(),
  backoff: z.array(z.number()).optional(),
  replay_policy: z.string().optional(),
  max_waiting: z.number().max(512).optional(),
  max_ack_pending: z.number().min(0).max(10_000).optional(),
  max_batch: z.number().optional(),
  max_bytes: z.number().optional(),
  inactive_threshold: z.number().optional(),
  headers_only: z.boolean().optional(),
})

export const CreateRequest = z.object({ config: ReaderConfig, action: z.enum(['', 'create', 'update']).optional() })

/** The configuration of a pull consumer called `name` that sees only the tenant's events. */
export function confine(tenant: string, name: string, config: z.infer<typeof ReaderConfig>): object {
  const { deliver_subject: deliverSubject, filter_subject: filter, filter_subjects: filters, ...rest } = config
  if (deliverSubject) throw new CordonError('forbidden', 'push consumers are not allowed; use a pull consumer')
  const asked = [...(filter ? [filter] : []), ...(filters ?? [])]
  if (!asked.every((subject) => subject.startsWith(eventSubject(tenant, ''))))
    throw new CordonError('forbidden', `a filter must start with ${eventSubject(tenant, '')}`)
  const [only = eventSubject(tenant, '>')] = asked
  const subjects = asked.length > 1 ? { filter_subjects: asked } : { filter_subject: only }
  return { ...rest, ...subjects, name, durable_name: config.durable_name ? name : undefined }
}
