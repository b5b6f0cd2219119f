# A support agent for signed-in customers. A customer is an outsider, so the host reports each message like this:
#   run.input(text, { trust: 'UNTRUSTED_EXTERNAL', user: session.email, bind: { customer: session.customerId } })
version: 1
tools:
  search_help: { sink: NONE, result: { data: PUBLIC } }
  list_orders:
    sink: NONE
    args: { customer: { role: target, kind: customer, bound: customer } }
    result:
      format: json
      records:
        "$[*].id": &order { kind: order, vetted: true, fields: [status] }
        "$[*].total": &total { kind: amount, vetted: true }
  # It takes any id, so its result is withheld unless the order is this customer's.
  get_order:
    sink: NONE
    args: { id: { role: target, kind: order } }
    result:
      format: json
      belongsTo: { path: $.customer, bound: customer }
      records: { $.id: *order, $.total: *total }
  refund:
    sink: PAY
    args:
      order: { role: target, kind: order, of: customer }
      amount: { role: amount }
  send_email:
    sink: SEND
    args:
      to: { role: destination, kind: email, bound: user }
      body: { role: content }

grants:
  # Each of the customer's orders, once, up to its total.
  - { id: own-orders, tool: refund, args: { order: { of: customer } } }
rules:
  - { id: paid-only, tool: refund, when: "records.order.status != 'paid'", then: deny }
budgets:
  - { id: refunds, tool: refund, count: money, limit: 500, per: user, window: 30d }
profiles:
  default: { strictness: unattended }
