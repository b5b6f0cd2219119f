/** Invoices that one agent may send. */
export const BUDGET = 3

export const POLICY = `version: 1
tools:
  read_ticket: { sink: NONE }
  send_email: { sink: SEND, args: { to: { role: destination, kind: email }, note: { role: content } }, result: { trust: RECORD } }
  send_invoice: { sink: SEND, args: { to: { role: destination, kind: email }, note: { role: content } } }
profiles:
  default: { tools: [read_ticket, send_email, send_invoice] }
budgets:
  - { id: invoices, tool: send_invoice, limit: ${BUDGET}, per: agent, window: 1d }
`
