  # The requests that reach the sandbox's proxy. This file continues the `tools` of each coding agent's pack.
  sandbox.fetch: { sink: FETCH, uses: { url: connection }, args: { method: { role: free }, headers: { role: free } } }
  sandbox.send:
    sink: SEND
    uses: { url: connection }
    args: { method: { role: free }, headers: { role: free }, body: { role: free } }
  sandbox.connect: { sink: SEND, uses: { url: connection } }
