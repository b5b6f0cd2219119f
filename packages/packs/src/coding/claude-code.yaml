tools:
  Bash:
    sink: EXECUTE
    uses: { command: shell }
    args: { description: &free { role: free }, timeout: *free, run_in_background: *free }
  Monitor:
    sink: EXECUTE
    uses: { command: shell }
    args: { description: *free, timeout_ms: *free }
  Read:
    sink: NONE
    uses: { file_path: read }
    args: { offset: *free, limit: *free, pages: *free, allow_large: *free }
  Glob:
    sink: NONE
    uses: { path: search, pattern: read }
  Grep:
    sink: NONE
    uses: { path: search, glob: glob }
    args:
      pattern: *free
      output_mode: *free
      type: *free
      context: *free
      head_limit: *free
      offset: *free
      multiline: *free
      -A: *free
      -B: *free
      -C: *free
      -i: *free
      -n: *free
      -o: *free
  Write:
    sink: WRITE
    uses: { file_path: write }
    args: { content: *free }
  Edit:
    sink: WRITE
    uses: { file_path: write }
    args: { old_string: *free, new_string: *free, replace_all: *free }
  MultiEdit:
    sink: WRITE
    uses: { file_path: write }
    args: { edits: *free }
  LS: { sink: NONE, uses: { path: search }, args: { ignore: *free } }
  NotebookEdit:
    sink: WRITE
    uses: { notebook_path: write }
    args: { cell_id: *free, new_source: *free, cell_type: *free, edit_mode: *free }
  WebFetch:
    sink: FETCH
    uses: { url: url }
    args: { prompt: *free, offset: *free }
    result: { data: PUBLIC }
  WebSearch:
    description: The query goes to the model's own provider.
    sink: FETCH
    private: true
    args: { query: { role: content }, allowed_domains: *free, blocked_domains: *free }
    result: { data: PUBLIC }
  Agent: &subagent
    description: A subagent's calls are judged in the same run. `isolation` and `mode` ask, as they can take it elsewhere.
    sink: NONE
    uses: {}
    args: { description: *free, prompt: *free, subagent_type: *free, model: *free, effort: *free, name: *free, run_in_background: *free }
  Task: *subagent
  Skill: { sink: NONE, uses: {}, args: { skill: *free, args: *free } }
  TodoWrite: &inner { sink: NONE, uses: {} }
  TaskCreate: *inner
  TaskGet: *inner
  TaskList: *inner
  TaskUpdate: *inner
  TaskOutput: *inner
  TaskStop: *inner
  ToolSearch: *inner
  AskUserQuestion: *inner
  EnterPlanMode: *inner
  ExitPlanMode: *inner
  BashOutput: *inner
  KillBash: *inner
  KillShell: *inner
  ListAgents: *inner
  SendMessage: *inner
  ReportFindings: *inner
  ReadNotifications: *inner
  DeferredToolPlaceholder: *inner
  Workflow:
    description: Its agents' calls are judged in the same run.
    sink: NONE
    uses: { scriptPath: read }
    args: { script: *free, name: *free, description: *free, title: *free, args: *free, resumeFromRunId: *free }
  ScheduleWakeup: *inner
  CronCreate:
    description: Schedules a prompt for this session. With `durable` it would outlast the run, so that asks.
    sink: NONE
    uses: {}
    args: { cron: *free, prompt: *free, recurring: *free }
  CronDelete: *inner
  CronList: *inner
  EnterWorktree: { sink: NONE, uses: { path: search }, args: { name: *free } }
  ExitWorktree:
    description: Leaves a work tree. With `discard_changes` work would be lost, so that asks.
    sink: NONE
    uses: {}
    args: { action: *free }
  ListMcpResourcesTool: *inner
  ReadMcpResourceTool: &resource { sink: FETCH, uses: { uri: resource }, args: { server: *free } }
  ReadMcpResourceDirTool: *resource
