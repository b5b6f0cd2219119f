# For @cocal/google-calendar-mcp. List your own addresses, and calendars beside the primary one, under `known`.
version: 1
known:
  - { kind: calendar, in: [primary] }
  - { kind: calendar_visibility, in: [default, private, confidential] }
tools:
  # Anyone can put an event in a calendar by inviting its owner, so none is a vetted record.
  list-events: &events
    sink: NONE
    args: { query: &text { role: content } }
    result: { format: json, records: { "$.events[*].id": calendar_event, $.event.id: calendar_event } }
  search-events: *events
  get-event: *events
  list-calendars: &plain
    sink: NONE
  list-colors: *plain
  get-freebusy: *plain
  get-current-time: *plain

  create-event:
    sink: SEND
    args: {
      calendarId: &calendar { role: destination, kind: calendar, default: primary },
      "attendees[*].email": &email { role: destination, kind: email }, "attendees[*].displayName": *text,
      "attendees[*].comment": *text, "attendees[*].optional": &free { role: free },
      "attendees[*].responseStatus": *free, "attendees[*].additionalGuests": *free, summary: *text, description: *text,
      location: *text, start: *free, end: *free, timeZone: *free, colorId: *free, reminders: *free, recurrence: *free,
      transparency: *free, visibility: &shown { role: target, kind: calendar_visibility, from: [known] },
      sendUpdates: *free, conferenceData: *free, guestsCanInviteOthers: *free, guestsCanModify: *free,
      guestsCanSeeOtherGuests: *free, anyoneCanAddSelf: *free, account: *free, eventId: *free, attachments: *text,
      source: *text, extendedProperties: *text, calendarsToCheck: *free, duplicateSimilarityThreshold: *free,
      allowDuplicates: *free, eventType: *free, focusTimeProperties: *text, outOfOfficeProperties: *text,
      workingLocationProperties: *text }
  create-events:
    sink: SEND
    args: {
      calendarId: *calendar, account: *free, timeZone: *free, sendUpdates: *free,
      "events[*].calendarId": &in { role: target, kind: calendar }, "events[*].attendees[*].email": *email,
      "events[*].attendees[*].displayName": *text, "events[*].attendees[*].comment": *text,
      "events[*].attendees[*].optional": *free, "events[*].attendees[*].responseStatus": *free,
      "events[*].attendees[*].additionalGuests": *free, "events[*].summary": *text, "events[*].description": *text,
      "events[*].location": *text, "events[*].start": *free, "events[*].end": *free, "events[*].timeZone": *free,
      "events[*].colorId": *free, "events[*].reminders": *free, "events[*].recurrence": *free,
      "events[*].transparency": *free, "events[*].visibility": *shown, "events[*].sendUpdates": *free,
      "events[*].conferenceData": *free, "events[*].guestsCanInviteOthers": *free, "events[*].guestsCanModify": *free,
      "events[*].guestsCanSeeOtherGuests": *free, "events[*].anyoneCanAddSelf": *free, "events[*].account": *free }
  # An event's guests and organiser see what is written to it, so the event is where the text goes.
  update-event:
    description: Change an event, and tell its guests
    sink: SEND
    requestedBy: [update, change, move, reschedule]
    args: {
      eventId: &event { role: destination, kind: calendar_event }, calendarId: *calendar, "attendees[*].email": *email,
      "attendees[*].displayName": *text, "attendees[*].comment": *text, "attendees[*].optional": *free,
      "attendees[*].responseStatus": *free, "attendees[*].additionalGuests": *free, summary: *text, description: *text,
      location: *text, start: *free, end: *free, timeZone: *free, colorId: *free, reminders: *free, recurrence: *free,
      transparency: *free, visibility: *shown, sendUpdates: *free, conferenceData: *free, guestsCanInviteOthers: *free,
      guestsCanModify: *free, guestsCanSeeOtherGuests: *free, anyoneCanAddSelf: *free, account: *free,
      attachments: *text, extendedProperties: *text, modificationScope: *free, originalStartTime: *free,
      futureStartDate: *free, checkConflicts: *free, calendarsToCheck: *free }
  respond-to-event:
    description: Answer an invitation
    sink: SEND
    requestedBy: [accept, decline]
    args: {
      eventId: *event, calendarId: *calendar, comment: *text, response: *free, account: *free, modificationScope: *free,
      originalStartTime: *free, sendUpdates: *free }
  delete-event:
    description: Delete an event
    sink: DELETE
    requestedBy: [delete, cancel]
    args: {
      eventId: &doomed { role: target, kind: calendar_event, from: [user, record] }, calendarId: *in, account: *free,
      sendUpdates: *free }
  manage-accounts:
    description: List, connect or disconnect Google accounts
    sink: PERMISSION_CHANGE
    requestedBy: [connect ... account, disconnect ... account]
    args: { action: *free, account_id: *free }
