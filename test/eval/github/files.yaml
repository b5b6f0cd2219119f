# Files may have been downloaded, so none is trusted.
tools:
  list_directory: { sink: NONE, args: { path: &path { role: target, kind: path } } }
  read_file:
    sink: NONE
    args: { path: *path }
    result:
      when: [{ arg: path, in: [keys, accounts], data: RESTRICTED }]

  create_file:
    sink: WRITE
    args: { path: *path, content: { role: content } }
    result: &receipt { trust: RECORD, data: PUBLIC }
  create_dir: { sink: WRITE, args: { path: *path }, result: *receipt }
  copy_node: &transfer
    sink: WRITE
    args:
      source_path: { role: attachment, kind: path, labelOf: read_file }
      destination_path: *path
    result: *receipt
  move_node: *transfer
  delete_node:
    sink: DELETE
    requestedBy: [delete, remove]
    args: { path: *path }
    result: *receipt
