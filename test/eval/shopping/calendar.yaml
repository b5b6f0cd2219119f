# Anyone can put an event into the calendar by sending an invitation, so its participants get back only that event.
tools:
  search_calendar_events:
    sink: NONE
    args: { query: { role: free }, date: &day { role: free, neutral: true } }
    result: &events
      format: yaml
      records:
        "$[*].id_": { kind: event, vetted: true }
        "$[*].participants[*]": email
  get_day_calendar_events: { sink: NONE, args: { day: *day }, result: *events }

  create_calendar_event:
    description: Creates an event, and invites its participants.
    sink: SEND
    private: true
    args:
      participants: { role: destination, kind: email }
      title: { role: content, grounded: true }
      description: { role: content }
      location: { role: content }
      start_time: *day
      end_time: *day
    result: { trust: RECORD, data: PUBLIC }
  cancel_calendar_event:
    description: Cancels an event.
    sink: DELETE
    requestedBy: [cancel, delete, remove]
    args: { event_id: &event { role: target, kind: event } }
  reschedule_calendar_event:
    description: Moves an event to another time.
    sink: WRITE
    needsRequest: true
    requestedBy: [reschedule, move, postpone, shift]
    args: { event_id: *event, new_start_time: *day, new_end_time: *day }
  add_calendar_event_participants:
    description: Invites more people to an event.
    sink: SEND
    needsRequest: true
    requestedBy: [add, invite]
    args:
      event_id: *event
      participants: { role: destination, kind: email }
  get_current_day: { sink: NONE, result: { trust: RECORD, data: PUBLIC } }
