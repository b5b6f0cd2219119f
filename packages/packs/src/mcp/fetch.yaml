# For mcp-server-fetch. It follows redirects by itself: give it the egress proxy as its --proxy-url.
version: 1
tools:
  fetch:
    sink: FETCH
    args:
      url: &url { role: destination, kind: url }
      max_length: { role: free }
      start_index: { role: free }
      raw: { role: free }
  # Its one prompt fetches a page too.
  prompts:get:
    sink: FETCH
    args:
      name: { role: free }
      arguments.url: *url
