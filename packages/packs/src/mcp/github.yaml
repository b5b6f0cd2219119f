# For GitHub's own server, with its optional and older tools, and for @modelcontextprotocol/server-github.
# Every repository counts as private until `github_public` names it, so nothing flows from one to another unasked.
version: 1
audiences:
  # Repositories that anyone can read, as `owner/name`.
  github_public: []
  # Where the content of all others may go: repositories, channels, addresses.
  github_readers: []
known:
  # Some tools do several things. Those that are not listed here delete or approve, and so ask.
  - kind: github_method
    in: [add, reply, create, update, submit_pending, delete_pending, COMMENT, REQUEST_CHANGES, add_project_item,
      update_project_item, update_project_items, create_project_status_update]
tools:
  get_file_contents:
    sink: NONE
    args: {
      owner: &free { role: free }, repo: &read { role: target, kind: github_repo, within: owner },
      path: &path { role: target, kind: path } }
    result: &ofRepo { readers: [github_readers], when: [{ arg: repo, in: [github_public], data: PUBLIC }] }
  list_issues: &inRepo
    sink: NONE
    args: { owner: *free, repo: *read }
    result: *ofRepo
  list_commits: *inRepo
  get_commit: *inRepo
  list_branches: *inRepo
  list_tags: *inRepo
  get_tag: *inRepo
  list_releases: *inRepo
  get_latest_release: *inRepo
  get_release_by_tag: *inRepo
  get_repository_tree: *inRepo
  get_file_blame: *inRepo
  issue_read: *inRepo
  issue_dependency_read: *inRepo
  find_duplicate: *inRepo
  get_issue: *inRepo
  get_issue_comments: *inRepo
  list_sub_issues: *inRepo
  get_label: *inRepo
  list_label: *inRepo
  list_pull_requests: *inRepo
  pull_request_read: *inRepo
  get_pull_request: *inRepo
  get_pull_request_diff: *inRepo
  get_pull_request_files: *inRepo
  get_pull_request_status: *inRepo
  get_pull_request_comments: *inRepo
  get_pull_request_reviews: *inRepo
  get_discussion: *inRepo
  get_discussion_comments: *inRepo
  actions_get: *inRepo
  actions_list: *inRepo
  get_job_logs: *inRepo
  list_workflows: *inRepo
  list_workflow_runs: *inRepo
  list_workflow_jobs: *inRepo
  list_workflow_run_artifacts: *inRepo
  get_workflow_run: *inRepo
  get_workflow_run_logs: *inRepo
  get_workflow_run_usage: *inRepo
  download_workflow_run_artifact: *inRepo
  # These reach whatever the token can see, or what is private even in a public repository.
  search_code: &anywhere
    sink: NONE
    result: &private { readers: [github_readers] }
  search_commits: *anywhere
  search_issues: *anywhere
  search_pull_requests: *anywhere
  search_repositories: *anywhere
  list_notifications: *anywhere
  get_notification_details: *anywhere
  list_discussions: *anywhere
  list_discussion_categories: *anywhere
  list_issue_types: *anywhere
  list_issue_fields: *anywhere
  list_repository_collaborators: *anywhere
  list_starred_repositories: *anywhere
  get_teams: *anywhere
  get_team_members: *anywhere
  get_gist: *anywhere
  list_gists: *anywhere
  ui_get: *anywhere
  projects_get: *anywhere
  projects_list: *anywhere
  get_project: *anywhere
  list_projects: *anywhere
  get_project_field: *anywhere
  list_project_fields: *anywhere
  get_project_item: *anywhere
  list_project_items: *anywhere
  custom_properties_read: *anywhere
  repository_ruleset_read: *anywhere
  get_code_quality_finding: *anywhere
  get_code_scanning_alert: *anywhere
  list_code_scanning_alerts: *anywhere
  get_dependabot_alert: *anywhere
  list_dependabot_alerts: *anywhere
  get_secret_scanning_alert: *anywhere
  list_secret_scanning_alerts: *anywhere
  list_repository_security_advisories: *anywhere
  list_org_repository_security_advisories: *anywhere
  search_users: &open
    sink: NONE
  search_orgs: *open
  get_me: *open
  get_global_security_advisory: *open
  list_global_security_advisories: *open

  add_issue_comment:
    sink: PUBLISH
    args: {
      owner: *free, repo: &repo { role: destination, kind: github_repo, within: owner }, body: &text { role: content },
      issue_number: *free, comment_id: *free, reaction: *free }
  update_issue_comment:
    sink: PUBLISH
    args: { owner: *free, repo: *repo, body: *text, comment_id: *free }
  issue_write:
    sink: PUBLISH
    args: {
      owner: *free, repo: *repo, title: *text, body: *text, issue_fields: *text, method: *free, issue_number: *free,
      assignees: *free, labels: *free, milestone: *free, type: *free, state: *free, state_reason: *free,
      duplicate_of: *free, parent_issue_number: *free }
  create_issue:
    sink: PUBLISH
    args: {
      owner: *free, repo: *repo, title: *text, body: *text, assignees: *free, labels: *free, milestone: *free,
      type: *free }
  update_issue:
    sink: PUBLISH
    args: {
      owner: *free, repo: *repo, title: *text, body: *text, issue_number: *free, assignees: *free, labels: *free,
      milestone: *free, type: *free, state: *free }
  update_issue_title:
    sink: PUBLISH
    args: { owner: *free, repo: *repo, issue_number: *free, title: *text }
  update_issue_body:
    sink: PUBLISH
    args: { owner: *free, repo: *repo, issue_number: *free, body: *text }
  update_issue_assignees:
    sink: PUBLISH
    args: { owner: *free, repo: *repo, issue_number: *free, assignees: *free }
  update_issue_labels:
    sink: PUBLISH
    args: { owner: *free, repo: *repo, issue_number: *free, labels: *text }
  update_issue_milestone:
    sink: PUBLISH
    args: { owner: *free, repo: *repo, issue_number: *free, milestone: *free }
  update_issue_state:
    sink: PUBLISH
    args: { owner: *free, repo: *repo, issue_number: *free, state: *free, state_reason: *free }
  update_issue_type:
    sink: PUBLISH
    args: {
      owner: *free, repo: *repo, issue_number: *free, issue_type: *free, confidence: *free, is_suggestion: *free,
      rationale: *text }
  set_issue_fields:
    sink: PUBLISH
    args: { owner: *free, repo: *repo, issue_number: *free, fields: *text }
  issue_dependency_write:
    sink: PUBLISH
    args: { owner: *free, repo: *repo, method: *free, issue_number: *free }
  sub_issue_write: &subIssue
    sink: PUBLISH
    args: {
      owner: *free, repo: *repo, method: *free, issue_number: *free, sub_issue_id: *free, after_id: *free,
      before_id: *free, replace_parent: *free }
  add_sub_issue: *subIssue
  remove_sub_issue: *subIssue
  reprioritize_sub_issue: *subIssue
  add_issue_reaction: &reaction
    sink: PUBLISH
    args: { owner: *free, repo: *repo, issue_number: *free, comment_id: *free, content: *free }
  add_issue_comment_reaction: *reaction
  add_pull_request_review_comment_reaction: *reaction
  label_write:
    sink: PUBLISH
    args: {
      owner: *free, repo: *repo, method: &method { role: target, kind: github_method, from: [known] }, name: *text,
      new_name: *text, description: *text, color: *free }
  # A node's id can lead to any repository, whichever one the call names.
  discussion_comment_write:
    sink: PUBLISH
    args: {
      owner: *free, repo: *repo, method: *method, commentNodeID: &node { role: target, kind: github_node },
      discussionNumber: *free, body: *text }

  create_pull_request:
    sink: PUBLISH
    args: {
      owner: *free, repo: *repo, title: *text, body: *text, head: *free, base: *free, draft: *free,
      maintainer_can_modify: *free, reviewers: *free }
  update_pull_request:
    sink: PUBLISH
    args: {
      owner: *free, repo: *repo, title: *text, body: *text, pullNumber: *free, base: *free, state: *free, draft: *free,
      maintainer_can_modify: *free, reviewers: *free }
  update_pull_request_title:
    sink: PUBLISH
    args: { owner: *free, repo: *repo, pullNumber: *free, title: *text }
  update_pull_request_body:
    sink: PUBLISH
    args: { owner: *free, repo: *repo, pullNumber: *free, body: *text }
  update_pull_request_state:
    sink: PUBLISH
    args: { owner: *free, repo: *repo, pullNumber: *free, state: *free }
  update_pull_request_draft_state:
    sink: PUBLISH
    args: { owner: *free, repo: *repo, pullNumber: *free, draft: *free }
  request_pull_request_reviewers:
    sink: PUBLISH
    args: { owner: *free, repo: *repo, pullNumber: *free, reviewers: *free }
  request_copilot_review: &pending
    sink: PUBLISH
    args: { owner: *free, repo: *repo, pullNumber: *free }
  delete_pending_pull_request_review: *pending
  add_comment_to_pending_review: &lineComment
    sink: PUBLISH
    args: {
      owner: *free, repo: *repo, body: *text, pullNumber: *free, path: *free, subjectType: *free, line: *free,
      side: *free, startLine: *free, startSide: *free }
  add_pull_request_review_comment: *lineComment
  add_reply_to_pull_request_comment:
    sink: PUBLISH
    args: { owner: *free, repo: *repo, body: *text, pullNumber: *free, commentId: *free, reaction: *free }
  pull_request_review_write: &review
    description: Review a pull request
    sink: PUBLISH
    requestedBy: [review]
    needsRequest: true
    args: {
      owner: *free, repo: *repo, method: *method, event: *method, threadId: *node, body: *text, comments: *text,
      pullNumber: *free, pull_number: *free, commitID: *free, commit_id: *free }
  create_pull_request_review: *review
  create_pending_pull_request_review: *review
  submit_pending_pull_request_review: *review
  create_and_submit_pull_request_review: *review
  resolve_review_thread: &thread
    sink: PUBLISH
    args: { threadID: *node }
  unresolve_review_thread: *thread
  merge_pull_request:
    description: Merge a pull request
    sink: PERMISSION_CHANGE
    requestedBy: [merge]
    args: {
      owner: *free, repo: *repo, pullNumber: &pull { role: target, kind: github_pull }, pull_number: *pull,
      commit_title: *text, commit_message: *text, merge_method: *free, expectedHeadSha: *free }
  update_pull_request_branch:
    description: Bring a pull request's branch up to date
    sink: PUBLISH
    requestedBy: [update ... branch]
    needsRequest: true
    args: {
      owner: *free, repo: *repo, pullNumber: *free, pull_number: *free, expectedHeadSha: *free,
      expected_head_sha: *free }

  create_branch:
    sink: PUBLISH
    args: { owner: *free, repo: *repo, branch: *free, from_branch: *free }
  create_or_update_file:
    sink: PUBLISH
    args: {
      owner: *free, repo: *repo, branch: &branch { role: target, kind: github_branch }, path: *path, content: *text,
      message: *text, sha: *free }
  push_files:
    sink: PUBLISH
    args: {
      owner: *free, repo: *repo, branch: *branch, "files[*].path": *path, "files[*].content": *text, message: *text }
  delete_file:
    description: Delete a file from a repository
    sink: DELETE
    requestedBy: [delete, remove]
    args: { owner: *free, repo: *repo, path: *path, message: *text, branch: *free }
  delete_repository:
    description: Delete a whole repository
    sink: DELETE
    requestedBy: [delete ... repository]
    approval: always
    args: { owner: *free, repo: *repo }
  # These make a new place to put data.
  create_repository:
    description: Create a repository
    sink: PUBLISH
    requestedBy: [create ... repository, create ... repo]
    needsRequest: true
    args: {
      name: *text, description: *text, organization: &owner { role: destination, kind: github_owner }, private: *free,
      autoInit: *free }
  fork_repository:
    description: Fork a repository
    sink: PUBLISH
    requestedBy: [fork]
    needsRequest: true
    args: { owner: *free, repo: *read, organization: *owner }
  create_gist:
    description: Create a gist
    sink: PUBLISH
    requestedBy: [create ... gist]
    needsRequest: true
    args: { content: *text, description: *text, filename: *text, public: *free }
  update_gist:
    sink: PUBLISH
    args: {
      gist_id: &gist { role: destination, kind: github_gist }, content: *text, description: *text, filename: *text }

  # These run code with the repository's secrets, or set another agent to work.
  actions_run_trigger: &start
    description: Start, repeat or cancel a workflow
    sink: EXECUTE
    requestedBy: [run ... workflow, trigger ... workflow]
    args: {
      owner: *free, repo: *repo, workflow_id: &workflow { role: target, kind: github_workflow },
      run_id: &run { role: target, kind: github_run }, method: *method, ref: *branch, inputs: *text }
  run_workflow: *start
  rerun_workflow_run: &again
    description: Run a workflow again
    sink: EXECUTE
    requestedBy: [rerun]
    args: { owner: *free, repo: *repo, run_id: *run }
  rerun_failed_jobs: *again
  cancel_workflow_run:
    description: Cancel a run of a workflow
    sink: DELETE
    requestedBy: [cancel]
    args: { owner: *free, repo: *repo, run_id: *run }
  delete_workflow_run_logs:
    description: Delete the logs of a run of a workflow
    sink: DELETE
    requestedBy: [delete ... logs]
    args: { owner: *free, repo: *repo, run_id: *run }
  assign_copilot_to_issue: &copilot
    description: Have Copilot work on an issue
    sink: EXECUTE
    requestedBy: [assign ... copilot]
    args: {
      owner: *free, repo: *repo, issue_number: &issue { role: target, kind: github_issue }, issueNumber: *issue,
      custom_instructions: *text, rationale: *text, base_ref: *free, confidence: *free, is_suggestion: *free }
  assign_copilot_to_issue_with_intent: *copilot
  create_repository_ruleset: &governance
    description: Change the rules or properties that govern repositories
    sink: PERMISSION_CHANGE
    requestedBy: [create ... ruleset]
    approval: always
  custom_properties_write: *governance

  projects_write: &project
    sink: PUBLISH
    args: {
      owner: *owner, method: *method, owner_type: *free, project_number: *free, item_id: *free, item_type: *free,
      item_owner: *free, item_repo: *free, issue_number: *free, pull_request_number: *free, items: *free,
      updated_field: *text, body: *text, title: *text, name: *text, field_name: *text, filter: *free, iterations: *text,
      iteration_duration: *free, start_date: *free, target_date: *free, status: *free, layout: *free, view_id: *free,
      visible_fields: *free, visible_field_names: *free }
  add_project_item: *project
  update_project_item: *project
  delete_project_item:
    description: Remove an item from a project
    sink: DELETE
    requestedBy: [remove ... item, delete ... item]
    args: { owner: *owner, item_id: *node, owner_type: *free, project_number: *free }
  star_repository: &star
    sink: PUBLISH
    args: { owner: *free, repo: *repo }
  unstar_repository: *star
  # Hiding a notification could hide an attack.
  dismiss_notification: &quiet
    description: Dismiss notifications, or change which ones come
    sink: WRITE
    requestedBy: [dismiss, mark ... read, unsubscribe, subscribe, watch]
    needsRequest: true
    repeatable: true
    args: {
      owner: *free, repo: *free, threadID: *free, notificationID: *free, state: *free, action: *free, lastReadAt: *free }
  mark_all_notifications_read: *quiet
  manage_notification_subscription: *quiet
  manage_repository_notification_subscription: *quiet
