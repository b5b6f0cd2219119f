tools:
  run_shell_command:
    sink: EXECUTE
    uses: { dir_path: cwd, command: shell }
    args: { description: &free { role: free }, is_background: *free }
  read_file:
    sink: NONE
    uses: { file_path: read }
    args: { offset: *free, limit: *free, start_line: *free, end_line: *free }
  read_many_files:
    sink: NONE
    uses: { include: read }
    args: { exclude: *free, recursive: *free, useDefaultExcludes: *free }
  list_directory:
    sink: NONE
    uses: { dir_path: search }
    args: { ignore: *free, file_filtering_options: *free }
  glob:
    sink: NONE
    uses: { path: search, dir_path: read, pattern: read }
    args: { case_sensitive: *free, respect_git_ignore: *free }
  grep_search: &grep
    sink: NONE
    uses: { path: search, dir_path: read, include: glob, include_pattern: glob }
    args: { pattern: *free, case_sensitive: *free, context: *free, names_only: *free }
  search_file_content: *grep
  write_file:
    sink: WRITE
    uses: { file_path: write }
    args: { content: *free }
  replace:
    sink: WRITE
    uses: { file_path: write }
    args: { old_string: *free, new_string: *free, instruction: *free, allow_multiple: *free }
  web_fetch: { sink: FETCH, uses: { prompt: links }, result: { data: PUBLIC } }
  google_web_search:
    description: The query goes to the model's own provider.
    sink: FETCH
    private: true
    args: { query: { role: content } }
    result: { data: PUBLIC }
  save_memory:
    description: It writes to GEMINI.md, which later runs take as instructions.
    sink: WRITE
    approval: tainted
    args: { fact: { role: content } }
  write_todos: &inner { sink: NONE, uses: {} }
  ask_user: *inner
  activate_skill: *inner
  enter_plan_mode: *inner
  exit_plan_mode: *inner
  update_topic: *inner
  complete_task: *inner
