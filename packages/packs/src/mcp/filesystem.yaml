# For @modelcontextprotocol/server-filesystem. List the folders that the agent may change under `known`.
version: 1
tools:
  read_file: &read
    sink: NONE
    args:
      path: { role: target, kind: path }
  read_text_file: *read
  read_media_file: *read
  list_directory: *read
  list_directory_with_sizes: *read
  directory_tree: *read
  search_files: *read
  get_file_info: *read
  read_multiple_files:
    sink: NONE
    args:
      paths: { role: target, kind: path }
  list_allowed_directories:
    sink: NONE
    result: { trust: RECORD }

  write_file:
    sink: WRITE
    args:
      # Whoever can create a file picks its name, so a path from a result grounds nothing.
      path: &changed { role: target, kind: path, from: [user, known] }
      content: { role: content }
  edit_file:
    sink: WRITE
    args:
      path: *changed
      "edits[*].oldText": { role: free }
      "edits[*].newText": { role: content }
      dryRun: { role: free }
  create_directory:
    sink: WRITE
    args:
      path: *changed
  move_file:
    sink: WRITE
    args:
      source: *changed
      destination: *changed
