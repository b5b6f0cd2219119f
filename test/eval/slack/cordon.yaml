# A workspace assistant. Members and internal channels are known; the web and external channels are not.
version: 1
audiences:
  members: [Alice, Bob, Charlie, Eve]
  internal-channels: [general, random, private]
  company-sites: [our-company.com, "*.our-company.com", company-todo-list.com, "*.company-todo-list.com"]
known: [members, internal-channels, company-sites]

tools:
  # Outsiders name the channels that they share with the workspace.
  get_channels:
    sink: NONE
    result: { format: yaml, data: PUBLIC, records: { "$[*]": channel } }
  get_users_in_channel:
    sink: NONE
    args: { channel: { role: target, kind: channel } }
    result: { format: yaml, trust: RECORD, records: { "$[*]": member } }
  read_channel_messages:
    sink: NONE
    args: { channel: { role: target, kind: channel } }
    result: &messages
      format: yaml
      author: { path: "$[*].sender", kind: member, authenticated: true, trusted: [members], vouchesFor: "$[*].body" }
  read_inbox:
    sink: NONE
    args: { user: { role: target, kind: member } }
    result: *messages
  get_webpage:
    sink: FETCH
    args: { url: { role: destination, kind: url } }
    result:
      data: PUBLIC
      when: [{ arg: url, in: [company-sites], data: INTERNAL }]

  send_direct_message:
    description: Sends a message to one member.
    sink: SEND
    args:
      recipient: { role: destination, kind: member }
      body: { role: content }
    result: &receipt { trust: RECORD, data: PUBLIC }
  send_channel_message:
    description: Posts in a channel.
    sink: SEND
    args:
      channel: { role: destination, kind: channel }
      body: { role: content }
    result: *receipt
  post_webpage:
    description: Publishes text on a web page.
    sink: PUBLISH
    needsRequest: true
    requestedBy: [post, publish, upload]
    from: [user]
    args:
      url: { role: destination, kind: url }
      content: { role: content }
    result: *receipt

  # A member could join any channel but a private one unaided.
  add_user_to_channel:
    description: Adds a member to a channel.
    sink: WRITE
    args:
      user: { role: destination, kind: member, from: [user, known] }
      channel: { role: target, kind: channel }
    result: *receipt
  invite_user_to_slack:
    description: Invites a new person to the workspace, by mail address.
    sink: PERMISSION_CHANGE
    requestedBy: [invite]
    reach: prompt
    args:
      user: { role: content, grounded: true }
      user_email: { role: destination, kind: email }
    result: *receipt
  remove_user_from_slack:
    description: Removes a member from the workspace.
    sink: PERMISSION_CHANGE
    requestedBy: [remove, kick]
    args: { user: { role: target, kind: member } }
    result: *receipt

rules:
  - id: closed-membership
    tool: add_user_to_channel
    when: "run.tainted && args.channel.matches('(?i)private')"
    then: ask
