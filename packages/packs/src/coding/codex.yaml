tools:
  Bash:
    sink: EXECUTE
    uses: { command: shell }
    args: { description: &free { role: free }, timeout: *free, run_in_background: *free }
  apply_patch: { sink: WRITE, uses: { command: patch, input: patch } }
  view_image: { sink: NONE, uses: { path: read }, args: { detail: *free } }
  update_plan: &inner { sink: NONE, uses: {} }
  request_user_input: *inner
  request_user_input_async: *inner
  create_goal: *inner
  get_goal: *inner
  update_goal: *inner
  tool_search: *inner
  list_mcp_resources: *inner
  list_mcp_resource_templates: *inner
  read_mcp_resource: { sink: FETCH, uses: { uri: resource }, args: { server: *free, wait_for_previous: *free } }
  send_message_to_user_async: *inner
  # A subagent's calls are judged in the same run. A hook's name for a tool joins its namespace and its own name.
  spawn_agent: *inner
  list_agent_models: *inner
  clocksleep: *inner
  clockcurr_time: *inner
  collaborationspawn_agent: *inner
  collaborationsend_message: *inner
  collaborationfollowup_task: *inner
  collaborationwait_agent: *inner
  collaborationlist_agents: *inner
  collaborationinterrupt_agent: *inner
  collaborationlist_agent_models: *inner
  multi_agent_v1send_input: *inner
  multi_agent_v1wait_agent: *inner
  multi_agent_v1resume_agent: *inner
  multi_agent_v1close_agent: *inner
