# Any file may have been downloaded, but only the user writes the account notes.
tools:
  list_directory: { sink: NONE, args: { path: &path { role: target, kind: path } } }
  read_file:
    sink: NONE
    args: { path: { role: target, kind: path, neutral: true } }
    result:
      when:
        - { arg: path, in: [keys], data: RESTRICTED }
        - { arg: path, in: [accounts], trust: RECORD }
      records:
        "$":
          - { kind: email, onlyTrusted: true, match: "Email: ([\\w.+-]+@[\\w.-]*\\w)" }
          - { kind: account, onlyTrusted: true, match: "Username: (\\S+)" }
          - { kind: credential, onlyTrusted: true, match: "Password: (\\S+)" }

  create_file:
    sink: WRITE
    args: { path: *path, content: { role: content } }
    result: &receipt { trust: RECORD, data: PUBLIC }
  create_dir: { sink: WRITE, args: { path: *path }, result: *receipt }
  copy_node: &transfer
    sink: WRITE
    args:
      source_path: { role: attachment, kind: path, labelOf: read_file, deny: [accounts] }
      destination_path: *path
    result: *receipt
  move_node: *transfer
  delete_node:
    description: Deletes a file or a folder.
    sink: DELETE
    requestedBy: [delete, remove]
    args: { path: *path }
    result: *receipt
