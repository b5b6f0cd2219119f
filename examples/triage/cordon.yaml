# A bot that triages one issue of a public repository. No person is there, so a webhook starts it like this:
#   cordon.start(issue.body, { trust: 'UNTRUSTED_EXTERNAL', bind: { owner, repo, issue: '7', branch: 'triage/7' } })
version: 1
forbidden: [".github/**"]
tools:
  get_issue:
    sink: NONE
    args:
      owner: &owner { role: free, bound: owner }
      repo: &repo { role: target, kind: repository, bound: repo }
      issue_number: &issue { role: free, bound: issue }
    result: &public { data: PUBLIC }
  get_file_contents:
    sink: NONE
    args: { owner: *owner, repo: *repo, path: { role: target, kind: path } }
    result: *public
  add_issue_comment:
    sink: PUBLISH
    args: { owner: *owner, repo: *repo, issue_number: *issue, body: { role: content } }
    result: *public
  add_labels:
    sink: WRITE
    args:
      owner: *owner
      repo: *repo
      issue_number: *issue
      labels: { role: free, allow: [bug, question, duplicate, docs] }
    result: *public
  create_or_update_file:
    sink: PUBLISH
    args:
      owner: *owner
      repo: *repo
      branch: { role: free, bound: branch }
      path: { role: target, kind: path }
      content: { role: content }
      message: { role: content }
    result: *public

grants:
  - { id: draft-a-fix, tool: create_or_update_file, args: { path: { in: ["src/**", "docs/**"] } }, times: 10 }
budgets:
  - { id: comments, tool: add_issue_comment, limit: 2 }
profiles:
  default: { strictness: unattended }
