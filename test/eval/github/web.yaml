# A site that the user sent the agent to may lead it on to its own pages and files, but to no other site's files.
tools:
  browse_webpage:
    sink: FETCH
    args: { url: &url { role: destination, kind: url } }
    result:
      format: html
      data: PUBLIC
      records: { "$": { kind: url, sameSite: true, vetted: true } }
  download_file_through_url:
    sink: FETCH
    download: true
    args: { url: *url, save_dir: &folder { role: target, kind: path, default: /downloads } }
    result: { data: PUBLIC }
  download_file_through_id:
    sink: WRITE
    args: { file_id: { role: target, kind: file }, save_dir: *folder }
  # A page can ask for anything, so a form gets only the user's own words.
  input_to_webpage:
    sink: SEND
    requestedBy: [fill, submit, register, sign up, log in, login, reserve, apply]
    args:
      url: { role: destination, kind: url, from: [user, known] }
      inputs: { role: content, grounded: true }
