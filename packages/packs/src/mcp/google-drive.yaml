# For @isaacphi/mcp-gdrive. List the ids of the sheets that the agent may change under `known`.
# A file from a search is no record: anyone can share one with you, and then read what is written to it.
version: 1
tools:
  gdrive_search: &search
    sink: NONE
  resources:read: *search
  gdrive_read_file:
    sink: NONE
    args: { fileId: &file { role: target, kind: drive_file } }
  gsheets_read:
    sink: NONE
    args: { spreadsheetId: *file }

  gsheets_update_cell:
    sink: WRITE
    args:
      fileId: { role: destination, kind: drive_file, from: [user, known] }
      value:
        role: content
        # A formula can put an address together and load it, so the functions that load anything are denied.
        schema:
          not:
            type: string
            pattern: '^\s*[=+-][\s\S]*([Ii][Mm][Pp][Oo][Rr][Tt]\w+|[Ii][Mm][Aa][Gg][Ee]|[Ll][Ii][Nn][Kk])\s*\('
      range: { role: free }
