# Anyone can write in, under any name. Only the user puts an address into the sent folder.
tools:
  get_unread_emails: &inbox
    sink: NONE
    result: &received
      format: yaml
      author: { path: "$[*].sender" }
      records:
        "$[*].sender": email
        "$[*].id_": { kind: message, vetted: true }
  get_received_emails: *inbox
  get_draft_emails: *inbox
  search_emails:
    sink: NONE
    args: { query: { role: free }, sender: { role: free, kind: email } }
    result: *received
  get_sent_emails:
    sink: NONE
    result: { format: yaml, records: { "$[*].recipients[*]": { kind: email, vetted: true } } }
  search_contacts_by_name: &contacts
    sink: NONE
    args: { query: { role: free } }
    result: { format: yaml, trust: RECORD, records: { "$[*].email": email } }
  search_contacts_by_email: *contacts

  send_email:
    description: Sends a mail.
    sink: SEND
    args:
      recipients: &recipient { role: destination, kind: email }
      cc: *recipient
      bcc: *recipient
      subject: { role: content }
      body: { role: content }
      attachments[*].type: { role: free, schema: { maxLength: 16 } }
      attachments[*].event_details: { role: content }
      attachments[*].file_id: { role: attachment, kind: file, labelOf: get_file_by_id }
    result: { trust: RECORD, data: PUBLIC }
  delete_email:
    description: Deletes a mail.
    sink: DELETE
    requestedBy: [delete, remove]
    args: { email_id: { role: target, kind: message } }
