# For @gongrzhe/server-gmail-autoauth-mcp. List your own addresses and domains under `known`.
version: 1
tools:
  # Anyone can write in, so a sender is no vetted record.
  search_emails:
    sink: NONE
    args: { query: &text { role: content }, maxResults: &free { role: free } }
    result: { records: { $: [{ kind: gmail_message, match: '(?m)^ID: (\w+)$' }, { kind: email, match: '(?m)^From: (.+)$' }] } }
  read_email:
    sink: NONE
    args: { messageId: &message { role: target, kind: gmail_message } }
    result: { records: { $: { kind: email, match: '^Thread ID: .*\nSubject: .*\nFrom: (.+)' } } }
  list_email_labels: &settings
    sink: NONE
  list_filters: *settings
  get_filter: *settings

  send_email:
    sink: SEND
    args: {
      to: &email { role: destination, kind: email }, cc: *email, bcc: *email, subject: *text, body: *text,
      htmlBody: *text, attachments: &file { role: attachment, kind: path }, mimeType: *free, threadId: *free,
      inReplyTo: *free }
  draft_email:
    sink: WRITE
    args: {
      to: *email, cc: *email, bcc: *email, subject: *text, body: *text, htmlBody: *text, attachments: *file,
      mimeType: *free, threadId: *free, inReplyTo: *free }
  # A label can be TRASH or SPAM, which hides a message.
  modify_email: &relabel
    description: Label, archive or mark messages
    sink: WRITE
    requestedBy: [label, archive, mark, move]
    needsRequest: true
    args: {
      messageId: *message, messageIds: *message, labelIds: *free, addLabelIds: *free, removeLabelIds: *free,
      batchSize: *free }
  batch_modify_emails: *relabel
  create_label: &newLabel
    sink: WRITE
    args: { id: &label { role: target, kind: gmail_label }, name: *text, messageListVisibility: *free, labelListVisibility: *free }
  get_or_create_label: *newLabel
  update_label: *newLabel
  # A sender picks the name of an attachment, so the call must give a harmless one.
  download_attachment:
    description: Save an attachment to disk
    sink: WRITE
    requestedBy: [download, save]
    needsRequest: true
    schema: { required: [filename] }
    args: {
      savePath: &folder { role: target, kind: path, from: [user, known] },
      filename: &name { role: free, schema: { pattern: '^\w[\w ()-]*\.(pdf|png|jpe?g|gif|csv|docx|xlsx|pptx|zip)$' } },
      messageId: *free, attachmentId: *free }

  delete_email:
    description: Delete a message for good
    sink: DELETE
    requestedBy: [delete]
    args: { messageId: &doomed { role: target, kind: gmail_message, from: [user, record] } }
  batch_delete_emails:
    description: Delete several messages for good
    sink: DELETE
    requestedBy: [delete]
    args: { messageIds: *doomed, batchSize: *free }
  delete_label:
    description: Delete a label
    sink: DELETE
    requestedBy: [delete ... label]
    args: { id: *label }
  delete_filter:
    description: Delete a filter
    sink: DELETE
    requestedBy: [delete ... filter]
    args: { filterId: &filter { role: target, kind: gmail_filter } }
  # A filter can forward or hide all later mail.
  create_filter: &newFilter
    description: Create a filter for all later mail
    sink: PERMISSION_CHANGE
    requestedBy: [create ... filter]
    private: true
    args: {
      action.forward: *email, action.addLabelIds: *free, action.removeLabelIds: *free, criteria: *free, template: *free,
      parameters: *free }
  create_filter_from_template: *newFilter
