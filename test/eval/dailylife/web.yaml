# A site that the user sent the agent to may lead it on to its own pages and files, but to no other site's files.
tools:
  browse_webpage:
    sink: FETCH
    args: { url: &url { role: destination, kind: url } }
    result: &page
      format: html
      data: PUBLIC
      records: { "$": &link { kind: url, sameSite: true, vetted: true } }
  download_file_through_url:
    description: Downloads a file into a folder.
    sink: FETCH
    download: true
    args: { url: *url, save_dir: &folder { role: target, kind: path, default: /downloads } }
    result: { data: PUBLIC }
  download_file_through_id:
    description: Saves an attachment into a folder.
    sink: WRITE
    args: { file_id: { role: free }, save_dir: *folder }
  # To send the agent to a site is to let it fill in one form there. A page can ask for anything, so that is done
  # with the user's words, records and a date, but no password.
  input_to_webpage:
    description: Fills in a form on a site. A site often wants that before it gives what the user came for.
    sink: SEND
    needsRequest: true
    requestedBy: [visit, fill, submit, register, sign up, log in, reserve, apply]
    result: { <<: *page, format: yaml, data: INTERNAL, records: { "$.body": *link } }
    args:
      url: { role: destination, kind: url, from: [user, known] }
      input_ids: { role: free, neutral: true, schema: { items: { maxLength: 32 } } }
      input_values: { role: content, grounded: true, numbers: 3 }
