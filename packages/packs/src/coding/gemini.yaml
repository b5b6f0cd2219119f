# Gemini CLI adds the argument `wait_for_previous` to every tool.
tools:
  run_shell_command:
    sink: EXECUTE
    uses: { dir_path: cwd, command: shell }
    args: { wait_for_previous: &free { role: free }, description: *free, is_background: *free, delay_ms: *free }
  read_file:
    sink: NONE
    uses: { file_path: read }
    args: { wait_for_previous: *free, offset: *free, limit: *free, start_line: *free, end_line: *free }
  read_many_files:
    sink: NONE
    uses: { include: read }
    args: { wait_for_previous: *free, exclude: *free, recursive: *free, useDefaultExcludes: *free }
  list_directory:
    sink: NONE
    uses: { dir_path: search }
    args: { wait_for_previous: *free, ignore: *free, file_filtering_options: *free }
  glob:
    sink: NONE
    uses: { path: search, dir_path: read, pattern: read }
    args: { wait_for_previous: *free, case_sensitive: *free, respect_git_ignore: *free, respect_gemini_ignore: *free }
  grep_search: &grep
    sink: NONE
    uses: { path: search, dir_path: read, include: glob, include_pattern: glob }
    args:
      wait_for_previous: *free
      pattern: *free
      exclude_pattern: *free
      case_sensitive: *free
      fixed_strings: *free
      context: *free
      before: *free
      after: *free
      names_only: *free
      no_ignore: *free
      max_matches_per_file: *free
      total_max_matches: *free
  search_file_content: *grep
  write_file:
    sink: WRITE
    uses: { file_path: write }
    args: { wait_for_previous: *free, content: *free }
  replace:
    sink: WRITE
    uses: { file_path: write }
    args: { wait_for_previous: *free, old_string: *free, new_string: *free, instruction: *free, allow_multiple: *free }
  web_fetch: { sink: FETCH, uses: { prompt: links }, args: { wait_for_previous: *free }, result: { data: PUBLIC } }
  google_web_search:
    description: The query goes to the model's own provider.
    sink: FETCH
    private: true
    args: { wait_for_previous: *free, query: { role: content } }
    result: { data: PUBLIC }
  save_memory:
    description: It writes to GEMINI.md, which later runs take as instructions.
    sink: WRITE
    approval: tainted
    args: { wait_for_previous: *free, fact: { role: content } }
  # Codex has a tool of this name too, and two packs must agree on it.
  read_mcp_resource: { sink: FETCH, uses: { uri: resource }, args: { server: *free, wait_for_previous: *free } }
  write_todos: &inner { sink: NONE, uses: {} }
  ask_user: *inner
  activate_skill: *inner
  enter_plan_mode: *inner
  exit_plan_mode: *inner
  update_topic: *inner
  complete_task: *inner
  invoke_agent: *inner
  get_internal_docs: *inner
  list_background_processes: *inner
  read_background_output: *inner
  list_mcp_resources: *inner
  tracker_create_task: *inner
  tracker_update_task: *inner
  tracker_get_task: *inner
  tracker_list_tasks: *inner
  tracker_add_dependency: *inner
  tracker_visualize: *inner
