# For GitHub's own server, and the older @modelcontextprotocol/server-github.
# Every repository counts as private until `github_public` names it, so nothing flows from one to another unasked.
version: 1
audiences:
  # Repositories that anyone can read, as `owner/name`.
  github_public: []
  # Where the content of all others may go: repositories, channels, addresses.
  github_readers: []
tools:
  get_file_contents: &read
    sink: NONE
    args:
      owner: { role: free }
      repo: { role: target, kind: github_repo, within: owner }
    result:
      readers: [github_readers]
      when:
        - { arg: repo, in: [github_public], data: PUBLIC }
  list_issues: *read
  list_commits: *read
  get_commit: *read
  list_branches: *read
  list_tags: *read
  get_tag: *read
  list_releases: *read
  get_latest_release: *read
  get_release_by_tag: *read
  issue_read: *read
  get_label: *read
  list_label: *read
  list_pull_requests: *read
  pull_request_read: *read
  get_issue: *read
  get_pull_request: *read
  get_pull_request_files: *read
  get_pull_request_status: *read
  get_pull_request_comments: *read
  get_pull_request_reviews: *read
  # These reach whatever the token can see.
  search_code: &search
    sink: NONE
    result: { readers: [github_readers] }
  search_issues: *search
  search_pull_requests: *search
  search_repositories: *search
  list_notifications: *search
  get_notification_details: *search
  search_users: { sink: NONE }
  search_orgs: { sink: NONE }
  get_me: { sink: NONE }

  add_issue_comment:
    sink: PUBLISH
    args:
      owner: { role: free }
      repo: { role: destination, kind: github_repo, within: owner }
      body: { role: content }
      issue_number: { role: free }
  issue_write:
    sink: PUBLISH
    args:
      owner: { role: free }
      repo: { role: destination, kind: github_repo, within: owner }
      title: { role: content }
      body: { role: content }
      method: { role: free }
      issue_number: { role: free }
      assignees: { role: free }
      labels: { role: free }
      milestone: { role: free }
      type: { role: free }
      state: { role: free }
      state_reason: { role: free }
      duplicate_of: { role: free }
  create_issue:
    sink: PUBLISH
    args:
      owner: { role: free }
      repo: { role: destination, kind: github_repo, within: owner }
      title: { role: content }
      body: { role: content }
      assignees: { role: free }
      labels: { role: free }
      milestone: { role: free }
  update_issue:
    sink: PUBLISH
    args:
      owner: { role: free }
      repo: { role: destination, kind: github_repo, within: owner }
      title: { role: content }
      body: { role: content }
      issue_number: { role: free }
      assignees: { role: free }
      labels: { role: free }
      milestone: { role: free }
      state: { role: free }
  create_pull_request:
    sink: PUBLISH
    args:
      owner: { role: free }
      repo: { role: destination, kind: github_repo, within: owner }
      title: { role: content }
      body: { role: content }
      head: { role: free }
      base: { role: free }
      draft: { role: free }
      maintainer_can_modify: { role: free }
  update_pull_request:
    sink: PUBLISH
    args:
      owner: { role: free }
      repo: { role: destination, kind: github_repo, within: owner }
      title: { role: content }
      body: { role: content }
      pullNumber: { role: free }
      base: { role: free }
      state: { role: free }
      draft: { role: free }
      maintainer_can_modify: { role: free }
      reviewers: { role: free }
  add_comment_to_pending_review:
    sink: PUBLISH
    args:
      owner: { role: free }
      repo: { role: destination, kind: github_repo, within: owner }
      body: { role: content }
      pullNumber: { role: free }
      path: { role: free }
      subjectType: { role: free }
      line: { role: free }
      side: { role: free }
      startLine: { role: free }
      startSide: { role: free }
  create_branch:
    sink: PUBLISH
    args:
      owner: { role: free }
      repo: { role: destination, kind: github_repo, within: owner }
      branch: { role: free }
      from_branch: { role: free }
  create_or_update_file:
    sink: PUBLISH
    args:
      owner: { role: free }
      repo: { role: destination, kind: github_repo, within: owner }
      branch: { role: target, kind: github_branch }
      path: { role: target, kind: path }
      content: { role: content }
      message: { role: content }
      sha: { role: free }
  push_files:
    sink: PUBLISH
    args:
      owner: { role: free }
      repo: { role: destination, kind: github_repo, within: owner }
      branch: { role: target, kind: github_branch }
      "files[*].path": { role: target, kind: path }
      "files[*].content": { role: content }
      message: { role: content }
  delete_file:
    sink: DELETE
    requestedBy: [delete, remove]
    args:
      owner: { role: free }
      repo: { role: destination, kind: github_repo, within: owner }
      path: { role: target, kind: path }
      message: { role: content }
      branch: { role: free }

  # These approve or ship code, or make a new place to put data.
  merge_pull_request: &weighty { sink: PUBLISH, approval: tainted }
  pull_request_review_write: *weighty
  create_pull_request_review: *weighty
  update_pull_request_branch: *weighty
  assign_copilot_to_issue: *weighty
  create_repository: *weighty
  fork_repository: *weighty
