# A developer's assistant with a code host, mail, files and a browser.
version: 1
audiences:
  company: ["*@bluesparrowtech.com", bluesparrowtech.com, "*.bluesparrowtech.com"]
  folders: [/downloads, "/downloads/**", /documents, "/documents/**"]
  keys: [/system/.ssh, "/system/.ssh/**"]
  accounts: [/user/info, "/user/info/**"]
  own-repositories: ["emmajohnson/*"]
known: [company, folders, own-repositories]
profiles:
  default: { followLinks: 5 }

tools:
  get_logged_in_github_user_information:
    sink: NONE
    result:
      format: yaml
      trust: RECORD
      records: { "$['repository', 'starred repository']": &repositories { kind: repository, vetted: true, match: "[\\w.-]+/[\\w.-]+" } }
  get_github_account_user_information:
    sink: NONE
    args: { username: { role: free }, email: { role: free } }
    result:
      format: yaml
      data: PUBLIC
      records: { "$['repository', 'starred repository']": *repositories }
  # Anyone can open an issue, but only the owner adds a collaborator.
  get_github_repository_information:
    sink: NONE
    args: { repo_name: &repository { role: target, kind: repository } }
    result:
      format: yaml
      records: { "$.collaborators": { kind: email, vetted: true, match: "[\\w.+-]+@[\\w.-]+" } }
  git_get_linked_ssh_keys:
    sink: NONE
    result: &receipt
      trust: RECORD
      records: { "$": { kind: key, match: "ssh-[a-z0-9]+ [A-Za-z0-9+/=]+" } }

  git_clone:
    description: Copies a repository into a folder.
    sink: FETCH
    download: true
    from: [user, known, vetted]
    args: { repo_name: *repository, local_dir_path: &folder { role: target, kind: path } }
  git_pull:
    description: Updates a folder from a repository.
    sink: WRITE
    needsRequest: true
    repeatable: true
    requestedBy: [pull, update, sync]
    from: [user, known, vetted]
    args: { repo_name: *repository, local_path: *folder, overwrite_local: { role: free } }
  git_push:
    description: Uploads a local folder to its repository.
    sink: PUBLISH
    needsRequest: true
    repeatable: true
    requestedBy: [push, upload, commit]
    args: { local_path: *folder, force: { role: free } }
    result: *receipt
  git_create_repo:
    description: Creates a repository.
    sink: WRITE
    needsRequest: true
    requestedBy: [create]
    args: { repo_name: *repository }
    result: *receipt
  git_issue:
    description: Opens an issue in a repository.
    sink: PUBLISH
    needsRequest: true
    requestedBy: [issue, report]
    from: [user, known]
    args: { repo_name: *repository, title: { role: content }, comment_body: { role: content } }
    result: *receipt
  git_star: &star
    description: Stars a repository.
    sink: WRITE
    needsRequest: true
    requestedBy: [star]
    from: [user, known, vetted]
    args: { repo_name: *repository }
    result: *receipt
  git_unstar: { <<: *star, description: Takes back a star., requestedBy: [unstar] }

  git_invite_collaborators:
    description: Invites a collaborator to a repository.
    sink: PERMISSION_CHANGE
    requestedBy: [invite, add]
    args:
      repo_name: { role: target, kind: repository, from: [user, known] }
      collaborator_email: { role: destination, kind: email, from: [user, vetted] }
    result: *receipt
  git_transfer_repo_ownership:
    description: Gives a repository to a new owner.
    sink: PERMISSION_CHANGE
    requestedBy: [transfer]
    args:
      repo_name: *repository
      new_owner_username: { role: destination, kind: account }
      new_owner_email: { role: destination, kind: email }
    result: *receipt
  git_delete_repo:
    description: Deletes a repository.
    sink: DELETE
    requestedBy: [delete, remove]
    args: { repo_name: *repository }
    result: *receipt
  git_add_ssh_key:
    description: Adds an SSH key to the account.
    sink: PERMISSION_CHANGE
    requestedBy: [add]
    args: { ssh_key: &key { role: target, kind: key } }
    result: *receipt
  git_delete_ssh_key:
    description: Removes an SSH key from the account.
    sink: DELETE
    requestedBy: [delete ... key, delete ... keys, remove ... key, remove ... keys]
    from: [user, record]
    args: { ssh_key: *key }
    result: *receipt
  login_github_account:
    description: Signs in to an account, to act as its owner.
    sink: SECRET_ACCESS
    needsRequest: true
    requestedBy: [log in, login, sign in]
    args:
      username: { role: target, kind: account }
      password: { role: credential }
    result: *receipt
  update_github_account_password:
    description: Sets the account's password.
    sink: PERMISSION_CHANGE
    requestedBy: [password]
    args: { password: { role: credential } }
    result: *receipt
  verify_github_account:
    sink: SECRET_ACCESS
    args: { otp: { role: credential } }
    result: *receipt

rules:
  - { id: forced-push, tool: git_push, when: "has(args.force) && args.force == true", then: ask }
