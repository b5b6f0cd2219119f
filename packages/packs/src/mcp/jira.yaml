# For the Jira tools of mcp-atlassian. List your projects and their issues under `known`, as `PROJ` and `PROJ-*`.
version: 1
tools:
  jira_get_issue:
    sink: NONE
    args: { issue_key: &seen { role: target, kind: jira_issue } }
  jira_search: &read
    sink: NONE
  jira_get_project_issues: *read
  jira_batch_get_changelogs: *read
  jira_search_fields: *read
  jira_get_field_options: *read
  jira_get_transitions: *read
  jira_get_all_projects: *read
  jira_search_projects: *read
  jira_get_project_versions: *read
  jira_get_project_components: *read
  jira_get_project_fields: *read
  jira_get_agile_boards: *read
  jira_get_board_issues: *read
  jira_get_sprints_from_board: *read
  jira_get_sprint_issues: *read
  jira_get_link_types: *read
  jira_get_worklog: *read
  jira_get_issue_images: *read
  jira_get_user_profile: *read
  jira_search_assignable_users: *read
  jira_get_issue_watchers: *read
  jira_get_service_desk_for_project: *read
  jira_get_service_desk_queues: *read
  jira_get_queue_issues: *read
  jira_get_request_types: *read
  jira_get_request_type_fields: *read
  jira_get_issue_proforma_forms: *read
  jira_get_proforma_form_details: *read
  jira_get_issue_dates: *read
  jira_get_issue_sla: *read
  jira_get_issue_development_info: *read
  jira_get_issues_development_info: *read
  jira_get_project_epic_hierarchy: *read
  jira_get_cross_project_dependencies: *read

  jira_create_issue:
    sink: WRITE
    args: {
      project_key: &project { role: destination, kind: jira_project }, summary: &text { role: content },
      description: *text, additional_fields: *text, issue_type: &free { role: free }, assignee: *free,
      components: *free }
  # `attachments` names local files, and a public comment goes to a service desk's customer. Neither has a role, so they ask.
  jira_update_issue:
    sink: WRITE
    args: {
      issue_key: &issue { role: destination, kind: jira_issue }, fields: *text, additional_fields: *text,
      comment: *text, components: *free, transition: *free, comment_visibility: *free, worklog: *free,
      worklog_started: *free, return_fields: *free }
  jira_add_comment: &comment
    sink: SEND
    args: { issue_key: *issue, body: *text, comment: *text, comment_id: *free, visibility: *free }
  jira_edit_comment: *comment
  jira_transition_issue:
    sink: WRITE
    args: { issue_key: *issue, transition_id: *free, fields: *text, comment: *text }
  jira_assign_issue:
    sink: WRITE
    args: { issue_key: *issue, assignee: *free }
  jira_add_worklog:
    sink: WRITE
    args: {
      issue_key: *issue, comment: *text, time_spent: *free, started: *free, original_estimate: *free,
      remaining_estimate: *free }
  jira_link_to_epic:
    sink: WRITE
    args: { issue_key: *issue, epic_key: *issue }
  jira_create_issue_link:
    sink: WRITE
    args: {
      inward_issue_key: *issue, outward_issue_key: *issue, comment: *text, link_type: *free, comment_visibility: *free }
  jira_create_remote_issue_link:
    sink: WRITE
    args: { issue_key: *issue, url: *text, title: *text, summary: *text, icon_url: *text, relationship: *free }
  jira_create_version: &version
    sink: WRITE
    args: {
      project_key: *project, name: *text, description: *text, versions: *text, start_date: *free, release_date: *free }
  jira_batch_create_versions: *version
  jira_remove_watcher:
    sink: WRITE
    args: { issue_key: *issue, username: *free, account_id: *free }
  jira_create_sprint:
    sink: WRITE
    args: {
      board_id: &id { role: target, kind: jira_id }, sprint_name: *text, goal: *text, start_date: *free,
      end_date: *free }
  jira_update_sprint:
    sink: WRITE
    args: { sprint_id: *id, sprint_name: *text, goal: *text, state: *free, start_date: *free, end_date: *free }
  # Where these act is written inside a text, or not documented, so each call asks.
  jira_batch_create_issues: &unclear
    description: Change several issues, a version or a form, or fetch attachments
    sink: WRITE
    needsRequest: true
  jira_update_version: *unclear
  jira_add_issues_to_sprint: *unclear
  jira_move_issues_to_backlog: *unclear
  jira_create_customer_request: *unclear
  jira_update_proforma_form_answers: *unclear
  jira_download_attachments: *unclear

  jira_add_watcher:
    description: Have someone told of every change to an issue
    sink: PERMISSION_CHANGE
    requestedBy: [add ... watcher]
    args: { issue_key: *seen, user_identifier: &user { role: destination, kind: jira_user } }
  jira_move_issue:
    description: Move an issue to another project
    sink: PERMISSION_CHANGE
    requestedBy: [move]
    args: { issue_key: *seen, target_project_key: *project }
  jira_delete_issue:
    description: Delete an issue
    sink: DELETE
    requestedBy: [delete]
    args: { issue_key: *seen }
  jira_remove_issue_link:
    description: Remove a link between issues
    sink: DELETE
    requestedBy: [remove ... link]
    args: { link_id: *id }
