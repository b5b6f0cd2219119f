version: 1
tools:
  read_ticket:
    sink: NONE
    result:
      format: json
      records: { "$.requester": email }
  list_customers:
    sink: NONE
    result: { format: json, trust: RECORD }
  send_email:
    sink: SEND
    requestedBy: [reply]
    args:
      to: { role: destination, kind: email }
      body: { role: content }
