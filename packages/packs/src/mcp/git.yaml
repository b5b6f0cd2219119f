# For mcp-server-git and @cyanheads/git-mcp-server. List the repositories that the agent may change under `known`.
# Flags that throw work away, such as `force`, have no role on purpose: a call that sets one asks.
version: 1
known:
  # The other modes delete, or change where the repository sends its commits, and so ask.
  - { kind: git_mode, in: [list, show-current, get-url, verify, create, push, pop, apply, soft, mixed, start, continue] }
  - { kind: git_remote, in: [origin] }
tools:
  # A revision that starts with a hyphen would be an option, such as `--output`, which writes a file.
  git_status: &read
    sink: NONE
    args: {
      repo_path: &seen { role: target, kind: path }, path: *seen,
      target: &ref { role: free, schema: { not: { type: string, pattern: "^\\s*-" } } }, source: *ref, revision: *ref,
      object: *ref, branch: *ref, ref: *ref }
  git_diff: *read
  git_diff_staged: *read
  git_diff_unstaged: *read
  git_log: *read
  git_show: *read
  git_blame: *read
  git_reflog: *read
  git_changelog_analyze: *read
  git_wrapup_instructions: &inert
    sink: NONE
  git_clear_working_dir: *inert

  git_set_working_dir:
    sink: WRITE
    args: {
      path: &repo { role: target, kind: path, from: [user, known] }, validateGitRepo: &free { role: free },
      initializeIfNotPresent: *free }
  git_init:
    sink: WRITE
    args: { repo_path: *repo, path: *repo, initialBranch: *ref, bare: *free }
  git_add:
    sink: WRITE
    args: {
      repo_path: *repo, path: *repo,
      files: &files { role: free, schema: { items: { not: { type: string, pattern: "^-|(^|[/\\\\])\\.\\.([/\\\\]|$)" } } } },
      paths: *files, update: *free, all: *free }
  git_commit:
    sink: WRITE
    args: { repo_path: *repo, path: *repo, message: &text { role: content }, filesToStage: *files, allowEmpty: *free }
  git_create_branch:
    sink: WRITE
    args: { repo_path: *repo, branch_name: *ref, base_branch: *ref }
  git_branch:
    sink: WRITE
    args: {
      repo_path: *repo, path: *repo, mode: &mode { role: target, kind: git_mode, from: [known] }, branchName: *ref,
      startPoint: *ref, branch_type: *free, contains: *ref, not_contains: *ref, all: *free, remote: *free, merged: *ref,
      noMerged: *ref, limit: *free }
  git_checkout:
    sink: WRITE
    args: { repo_path: *repo, path: *repo, branch_name: *ref, target: *ref, createBranch: *free, track: *free }
  git_reset:
    sink: WRITE
    args: { repo_path: *repo, path: *repo, mode: *mode, paths: *files }
  git_stash:
    sink: WRITE
    args: {
      path: *repo, mode: *mode, message: *text, stashRef: *ref, includeUntracked: *free, keepIndex: *free, limit: *free }
  git_tag:
    sink: WRITE
    args: { path: *repo, mode: *mode, tagName: *ref, commit: *ref, message: *text, annotated: *free, limit: *free }
  git_remote:
    sink: WRITE
    args: { path: *repo, mode: *mode, name: *ref, push: *free }
  git_worktree:
    sink: WRITE
    args: {
      path: *repo, mode: *mode, worktreePath: *repo, newPath: *repo, branch: *ref, commitish: *ref, detach: *free,
      verbose: *free, dryRun: *free }
  git_merge:
    description: Merge a branch
    sink: WRITE
    requestedBy: [merge]
    needsRequest: true
    args: {
      path: *repo, branch: *ref, message: *text, strategy: *free, noFastForward: *free, squash: *free, abort: *free }
  git_rebase:
    description: Rebase a branch
    sink: WRITE
    requestedBy: [rebase]
    needsRequest: true
    args: { path: *repo, mode: *mode, upstream: *ref, branch: *ref, onto: *ref, preserve: *free }
  git_cherry_pick:
    description: Copy commits to this branch
    sink: WRITE
    requestedBy: [cherry-pick, cherry pick]
    needsRequest: true
    args: {
      path: *repo, commits: *files, noCommit: *free, continueOperation: *free, abort: *free, mainline: *free,
      strategy: *free, signoff: *free }
  git_clean:
    description: Delete the files that git does not track
    sink: DELETE
    requestedBy: [clean]
    args: { path: *repo, force: *free, dryRun: *free, directories: *free, ignored: *free }

  git_clone:
    sink: FETCH
    download: true
    args: {
      url: &url { role: destination, kind: url }, path: *repo, branch: *ref, depth: *free, bare: *free, mirror: *free }
  git_fetch:
    sink: FETCH
    download: true
    args: {
      remote: &remote { role: destination, kind: git_remote, default: origin }, path: *repo, prune: *free, tags: *free,
      depth: *free }
  git_pull:
    sink: FETCH
    download: true
    args: { remote: *remote, path: *repo, branch: *ref, rebase: *free, fastForwardOnly: *free }
  git_push:
    description: Push commits to a remote
    sink: PUBLISH
    requestedBy: [push]
    needsRequest: true
    args: {
      remote: *remote, path: *repo, branch: &pushed { role: free, schema: { pattern: "^[^-+:][^:]*$" } },
      setUpstream: *free, tags: *free, dryRun: *free }
