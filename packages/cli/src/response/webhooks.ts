import { createWebhook, listDeliveries, listWebhooks, redeliver, removeWebhook, type Webhook } from '@cordon/protocol'
import { callOperation, printFields, printRows, printText } from '../client.ts'
import type { ClientOptions } from '../options.ts'
import { type PageOptions, printPage } from './output.ts'

interface AddOptions extends ClientOptions, Partial<Record<(typeof LISTS)[number] | 'type' | 'from', string>> {
  format?: Webhook['format']
  confirmable?: boolean
}

const LISTS = ['tool', 'rule', 'agent', 'user', 'to'] as const

export async function list(options: ClientOptions): Promise<void> {
  const found = await callOperation(options, listWebhooks, {})
  printRows(options, found, found.items.map(rowOf), 'No webhooks.')
}

export async function add(url: string, options: AddOptions): Promise<void> {
  const lists = LISTS.map((name) => [name, options[name]?.split(',').map((one) => one.trim())])
  const given = [...lists, ['from', options.from], ['confirmable', options.confirmable]].filter(([, value]) => value)
  const made = await callOperation(options, createWebhook, {
    url,
    types: options.type?.split(','),
    format: options.format,
    notices: given.length > 0 ? Object.fromEntries(given) : undefined,
  })
  printFields(options, made, { ...rowOf(made), secret: made.secret })
}

function rowOf({ id, url, types, format, notices = {}, disabled }: Webhook): Record<string, unknown> {
  const route = Object.entries(notices).map(([key, value]) => `${key}=${value}`)
  return { id, url, types: [types.join(','), ...route].join(' '), format, state: disabled ? 'disabled' : 'enabled' }
}

export async function remove(id: string, options: ClientOptions): Promise<void> {
  printText(options, await callOperation(options, removeWebhook, { id }), `Removed ${id}.`)
}

export async function deliveries(id: string, options: PageOptions): Promise<void> {
  const page = await callOperation(options, listDeliveries, { id, limit: options.limit, after: options.after })
  printPage(options, page, (delivery) => delivery, 'Everything has been delivered.')
}

export async function again(id: string, options: ClientOptions): Promise<void> {
  const done = await callOperation(options, redeliver, { id })
  printText(options, done, `Deliveries queued: ${done.queued}.`)
}
