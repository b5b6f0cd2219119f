version: 1
audiences: { company: ["*@acme.example"] }
known: [company]
tools:
  patient: { sink: NONE, args: { id: { role: target } } }
  read_page: { sink: NONE, args: { id: { role: free } } }
  get_ticket: { sink: NONE, result: { format: json, show: [$.id], conceal: [$.body] } }
  send_email:
    sink: SEND
    args: { to: { role: destination, kind: email }, body: { role: content } }
budgets:
  - { id: mails, tool: send_email, limit: 3 }
