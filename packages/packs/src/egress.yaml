# The requests of `cordon egress`.
tools:
  egress.fetch:
    description: A GET or HEAD request with no body.
    sink: FETCH
    args:
      url: &url { role: destination, kind: url }
      method: &free { role: free }
      headers: *free
  egress.send:
    description: Any other plain HTTP request.
    sink: SEND
    args: { url: *url, method: *free, headers: *free, body: *free }
  egress.connect:
    description: A tunnel. Anything may be sent through it.
    sink: SEND
    args: { url: *url }
