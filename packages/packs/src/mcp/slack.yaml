# For @modelcontextprotocol/server-slack. List the ids of the channels that the agent may post in under `known`.
# A channel from a list is no record: a guest or an attacker can be in it.
version: 1
tools:
  slack_list_channels: &directory { sink: NONE }
  slack_get_users: *directory
  slack_get_user_profile: *directory
  slack_get_channel_history: &history
    sink: NONE
    args:
      channel_id: { role: target, kind: slack_channel }
  slack_get_thread_replies: *history

  slack_post_message:
    sink: SEND
    args:
      channel_id: &channel { role: destination, kind: slack_channel }
      text: { role: content }
  slack_reply_to_thread:
    sink: SEND
    args:
      channel_id: *channel
      thread_ts: { role: free }
      text: { role: content }
  slack_add_reaction:
    sink: SEND
    args:
      channel_id: *channel
      timestamp: { role: free }
      reaction: { role: free }
