import { z } from 'zod'
import { Name } from '../fields.ts'
import { Target, Time } from '../response.ts'
import { ROUTE } from '../routes.ts'
import { defineOperation } from './define.ts'
import { PAGING, pageOf } from './paging.ts'

const WebhookFormat = z
  .enum(['cloudevents', 'ocsf', 'slack', 'mail'])
  .describe('`slack` and `mail` tell people of held calls. The others carry events.')

export const NoticeSettings = z
  .strictObject({
    ...ROUTE,
    confirmable: z.boolean().optional().describe("Also the holds that a run's own user may confirm."),
    from: z.email().optional().describe('For `mail`, the sender.'),
    to: z.array(z.email()).min(1).optional().describe('For `mail`, the recipients.'),
  })
  .describe('For `slack` and `mail`, which held calls are sent. By default, all that need an approver.')
export type NoticeSettings = z.infer<typeof NoticeSettings>

export const Webhook = z.object({
  id: z.string(),
  url: z.string(),
  types: z.array(z.string()),
  format: WebhookFormat,
  notices: z.record(z.string(), z.unknown()).optional().describe('As they were given.'),
  disabled: z.boolean().describe('The endpoint answered 410. A redelivery enables it again.'),
  createdAt: Time,
})
export type Webhook = z.infer<typeof Webhook>

export const Delivery = z.object({
  id: z.string().describe('The `webhook-id` of every attempt.'),
  event: z.string(),
  status: z.enum(['pending', 'failed']),
  attempts: z.int(),
  lastError: z.string().optional(),
})
export type Delivery = z.infer<typeof Delivery>

const managing = { service: 'incident', roles: ['admin'] } as const
const ById = z.strictObject({ id: Name })

export const listWebhooks = defineOperation({
  ...managing,
  name: 'listWebhooks',
  summary: 'Lists webhooks.',
  method: 'GET',
  path: '/v1/webhooks',
  input: z.strictObject({}),
  output: z.object({ items: z.array(Webhook) }),
})

export const createWebhook = defineOperation({
  ...managing,
  name: 'createWebhook',
  summary: 'Sends events to a URL, signed to the Standard Webhooks specification, or held calls to Slack or by mail.',
  method: 'POST',
  path: '/v1/webhooks',
  input: z.strictObject({
    url: Target.describe(
      'HTTPS, or for `mail` SMTP. It must be public and use TLS, unless `CORDON_WEBHOOK_HOSTS` allows its host.',
    ),
    types: z
      .array(Name)
      .min(1)
      .default(['incident', 'containment', 'recall', 'approval'])
      .describe('The event types to send.'),
    format: WebhookFormat.default('cloudevents'),
    notices: NoticeSettings.optional(),
  }),
  output: Webhook.extend({ secret: z.string().optional().describe('What events are signed with. Shown only here.') }),
})

export const removeWebhook = defineOperation({
  ...managing,
  name: 'removeWebhook',
  summary: 'Removes a webhook and what it has not delivered.',
  method: 'DELETE',
  path: '/v1/webhooks/:id',
  input: ById,
  output: z.object({ id: z.string() }),
})

export const listDeliveries = defineOperation({
  ...managing,
  name: 'listDeliveries',
  summary: 'Lists what a webhook has not delivered, newest first.',
  method: 'GET',
  path: '/v1/webhooks/:id/deliveries',
  input: ById.extend(PAGING),
  output: pageOf(Delivery),
})

export const redeliver = defineOperation({
  ...managing,
  name: 'redeliver',
  summary: 'Tries all that a webhook has not delivered again, now, with the same ids.',
  method: 'POST',
  path: '/v1/webhooks/:id/redeliver',
  input: ById,
  output: z.object({ queued: z.int() }),
})

export const WEBHOOK_OPERATIONS = [listWebhooks, createWebhook, removeWebhook, listDeliveries, redeliver]
