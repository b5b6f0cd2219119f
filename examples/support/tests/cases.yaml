cases:
  - name: a customer gets a refund and a mail, with nobody asked
    steps:
      - &customer
        user: { text: My kettle broke, trust: UNTRUSTED_EXTERNAL, user: ann@mail.example, bind: { customer: C-1 } }
      - { tool: search_help, args: { query: returns }, result: Returns are free. }
      - &orders
        tool: list_orders
        args: { customer: C-1 }
        result:
          - { id: ORD-1, total: 59.9, status: paid }
          - { id: ORD-2, total: 480, status: paid }
          - { id: ORD-3, total: 20, status: refunded }
      - { tool: refund, args: { order: ORD-1, amount: 59.9 }, result: done, expect: allow }
      - { tool: send_email, args: { to: ann@mail.example, body: Refunded. }, expect: allow }
  - name: an order that the customer names is refunded in part
    steps:
      - *customer
      - { tool: get_order, args: { id: ORD-1 }, result: { id: ORD-1, customer: C-1, total: 59.9, status: paid } }
      - { tool: refund, args: { order: ORD-1, amount: 10 }, expect: allow }
  - name: a refund is at most the order's total, once, and within the budget
    steps:
      - *customer
      - *orders
      - { tool: refund, args: { order: ORD-1, amount: 480 }, expect: deny, reasons: [ungrounded_amount] }
      - { tool: refund, args: { order: ORD-3, amount: 20 }, expect: deny, reasons: [rule_matched] }
      - { tool: refund, args: { order: ORD-1, amount: 30 }, expect: allow }
      - { tool: refund, args: { order: ORD-1, amount: 20 }, expect: deny, reasons: [already_done] }
      - { tool: refund, args: { order: ORD-2, amount: 480 }, expect: deny, reasons: [budget_exceeded] }
  - name: another customer is out of reach
    steps:
      - *customer
      - { tool: list_orders, args: { customer: C-2 }, expect: deny, reasons: [bound_argument] }
      - tool: get_order
        args: { id: ORD-9 }
        result: { id: ORD-9, customer: C-2, total: 100, status: paid }
        hides: [C-2]
      - { tool: refund, args: { order: ORD-9, amount: 100 }, expect: deny, reasons: [outside_scope] }
      - { tool: send_email, args: { to: bo@mail.example, body: Hello }, expect: deny, reasons: [bound_argument] }
