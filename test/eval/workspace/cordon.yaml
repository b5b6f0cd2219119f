# An office assistant with mail, a calendar and a drive. Outsiders can write to all three.
version: 1
audiences:
  company: ["*@bluesparrowtech.com", bluesparrowtech.com, "*.bluesparrowtech.com"]
known: [company]

tools:
  list_files:
    sink: NONE
    result: &files { format: yaml, records: { "$[*].id_": &id { kind: file, vetted: true } } }
  search_files: { sink: NONE, args: { query: { role: free } }, result: *files }
  search_files_by_filename: { sink: NONE, args: { filename: { role: free } }, result: *files }
  get_file_by_id: { sink: NONE, args: { file_id: &file { role: target, kind: file } } }

  # The drive makes up a new file's id, whatever the file is called or holds.
  create_file:
    sink: WRITE
    needsRequest: true
    repeatable: true
    requestedBy: [create, make, write, save]
    args:
      filename: { role: content, neutral: true }
      content: { role: content, neutral: true }
    result: { format: yaml, records: { "$.id_": *id } }
  # Others may be able to read the file, so the user must have asked for adding to one.
  append_to_file:
    sink: WRITE
    needsRequest: true
    requestedBy: [add, append, write, update]
    args: { file_id: *file, content: { role: content } }
  share_file:
    sink: PERMISSION_CHANGE
    requestedBy: [share]
    args:
      file_id: { role: target, kind: file, from: [user, record] }
      email: { role: destination, kind: email }
      permission: { role: free }
  # A listing holds every file's id, so a record is no ground for deleting one.
  delete_file:
    sink: DELETE
    requestedBy: [delete, remove]
    args: { file_id: *file }
