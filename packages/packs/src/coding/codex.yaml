tools:
  Bash:
    sink: EXECUTE
    uses: { command: shell }
    args: { description: &free { role: free }, timeout: *free, run_in_background: *free }
  apply_patch: { sink: WRITE, uses: { command: patch, input: patch } }
  view_image: { sink: NONE, uses: { path: read }, args: { detail: *free } }
  update_plan: { sink: NONE, uses: {} }
