# For @modelcontextprotocol/server-postgres. Connect it as a role that can only read what the agent may see.
version: 1
audiences:
  # Where rows may go without approval. Define it in your policy.
  postgres_readers: []
tools:
  query:
    sink: NONE
    args:
      sql:
        role: free
        # The server opens a read-only transaction, which `COMMIT; DROP ...` would leave. So: one statement, and a query.
        schema:
          type: string
          pattern: '^[\s(]*([Ss][Ee][Ll][Ee][Cc][Tt]|[Ww][Ii][Tt][Hh]|[Ee][Xx][Pp][Ll][Aa][Ii][Nn]|[Ss][Hh][Oo][Ww])\b[^;]*;?\s*$'
    result: { readers: [postgres_readers] }
  # The columns of one table.
  resources:read: { sink: NONE }
