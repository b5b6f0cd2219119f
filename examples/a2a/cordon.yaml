version: 1
tools:
  read_page: { sink: NONE }
  send_email:
    sink: SEND
    args:
      to: { role: destination, kind: email }
      body: { role: content }
