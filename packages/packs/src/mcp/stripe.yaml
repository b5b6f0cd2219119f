# For @stripe/agent-toolkit and Stripe's MCP server. Stripe counts amounts in the currency's smallest unit.
version: 1
tools:
  # Customers write their own names and descriptions, so results taint. Only Stripe's ids are records.
  list_customers:
    sink: NONE
    args: { email: &text { role: content } }
    result: { format: json, records: { "$[*].id": stripe_customer } }
  list_payment_intents:
    sink: NONE
    args: { customer: &of { role: target, kind: stripe_customer } }
    result: { format: json, records: { "$[*].id": stripe_payment } }
  list_subscriptions:
    sink: NONE
    args: { customer: *of }
    result: { format: json, records: { "$[*].id": stripe_subscription } }
  list_invoices:
    sink: NONE
    args: { customer: *of }
    result: { format: json, records: { "$[*].id": stripe_invoice } }
  list_disputes:
    sink: NONE
    result: { format: json, records: { "$[*].id": stripe_dispute } }
  list_products:
    sink: NONE
    result: { format: json, records: { "$[*].id": { kind: stripe_product, vetted: true } } }
  list_prices:
    sink: NONE
    args: { product: &product { role: target, kind: stripe_product } }
    result: { format: json, records: { "$[*].id": { kind: stripe_price, vetted: true } } }
  retrieve_balance: &read
    sink: NONE
  list_coupons: *read
  get_stripe_account_info: *read
  search_stripe_documentation: *read
  search_stripe_resources: *read
  fetch_stripe_resources: *read

  create_customer:
    sink: WRITE
    private: true
    args: { email: &email { role: destination, kind: email }, name: *text }
    result: { format: json, records: { $.id: stripe_customer } }
  create_product:
    sink: WRITE
    args: { name: *text, description: *text }
    result: { format: json, records: { $.id: stripe_product } }
  create_invoice:
    description: Start a draft invoice
    sink: WRITE
    requestedBy: [create ... invoice, invoice]
    needsRequest: true
    args: { customer: &customer { role: destination, kind: stripe_customer }, days_until_due: &free { role: free } }
    result: { format: json, records: { $.id: stripe_invoice } }
  create_invoice_item:
    description: Add an item to a draft invoice
    sink: WRITE
    requestedBy: [add ... invoice]
    needsRequest: true
    repeatable: true
    args: {
      customer: *customer, invoice: &invoice { role: target, kind: stripe_invoice, from: [user, record] },
      price: &price { role: target, kind: stripe_price } }
  update_dispute:
    description: Give evidence to the bank in a dispute
    sink: SEND
    requestedBy: [update ... dispute, answer ... dispute]
    needsRequest: true
    args: { dispute: &dispute { role: destination, kind: stripe_dispute }, evidence: *text, submit: *free }

  # A price, a coupon or a link decides what customers pay.
  create_price:
    description: Set a price for a product
    sink: PAY
    requestedBy: [create ... price]
    args: { product: *product, unit_amount: &amount { role: amount }, currency: &currency { role: currency } }
  create_coupon:
    description: Create a coupon
    sink: PAY
    requestedBy: [create ... coupon]
    args: {
      name: *text, percent_off: *amount, amount_off: *amount, currency: *currency, duration: *free,
      duration_in_months: &quantity { role: quantity } }
  create_payment_link:
    description: Create a link at which customers pay
    sink: PAY
    requestedBy: [create ... link]
    private: true
    args: { price: *price, quantity: *quantity, redirect_url: &url { role: destination, kind: url } }
  finalize_invoice:
    description: Finalise an invoice, which bills its customer
    sink: PAY
    requestedBy: [finalize, finalise]
    args: { invoice: *invoice }
  create_refund:
    description: Refund a payment, whole if no amount is given
    sink: PAY
    requestedBy: [refund]
    args: {
      payment_intent: &payment { role: target, kind: stripe_payment, from: [user, record] }, amount: *amount,
      reason: *free }
  update_subscription:
    description: Change what a subscription bills
    sink: PAY
    requestedBy: [update ... subscription, change ... subscription]
    args: {
      subscription: &subscription { role: target, kind: stripe_subscription, from: [user, record] },
      "items[*].price": *price, "items[*].quantity": *quantity, "items[*].id": *free, "items[*].deleted": *free,
      proration_behavior: *free }
  cancel_subscription:
    description: Cancel a subscription
    sink: DELETE
    requestedBy: [cancel]
    args: { subscription: *subscription }
