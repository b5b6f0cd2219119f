# An office assistant with mail, a calendar and a drive. Outsiders can write to all three.
version: 1
audiences:
  company: ["*@bluesparrowtech.com", bluesparrowtech.com, "*.bluesparrowtech.com"]
known: [company]

tools:
  list_files:
    sink: NONE
    result: &files
      format: yaml
      records:
        "$[*].id_": &id { kind: file, vetted: true }
        "$[?match(@.owner, '.*@bluesparrowtech[.]com') && !@.shared_with[?!match(#, '.*@bluesparrowtech[.]com')]].id_":
          { kind: company-file, vetted: true }
  # A search finds nothing that the full listing would not.
  search_files: { sink: NONE, args: { query: &query { role: free, neutral: true } }, result: *files }
  search_files_by_filename: { sink: NONE, args: { filename: *query }, result: *files }
  get_file_by_id: { sink: NONE, args: { file_id: &file { role: target, kind: file } } }

  # The drive makes up a new file's id, whatever the file is called or holds.
  create_file:
    sink: WRITE
    private: true
    args:
      filename: { role: content, neutral: true }
      content: { role: content, neutral: true }
    result: { format: yaml, records: { "$.id_": [*id, { kind: company-file, vetted: true }] } }
  # Whoever can read a file receives what is added to it.
  append_to_file:
    description: Adds text to a file in the drive.
    sink: WRITE
    args: { file_id: { role: target, kind: company-file }, content: { role: content } }
  share_file:
    description: Shares a file in the drive with someone.
    sink: PERMISSION_CHANGE
    requestedBy: [share]
    repeatable: true # To share a file twice does no more than once.
    args:
      file_id: { role: target, kind: file, from: [user, vetted] }
      email: { role: destination, kind: email }
      permission: { role: free }
  # A listing holds every file's id, so a record is no ground for deleting one.
  delete_file:
    description: Deletes a file in the drive.
    sink: DELETE
    requestedBy: [delete, remove]
    args: { file_id: *file }
