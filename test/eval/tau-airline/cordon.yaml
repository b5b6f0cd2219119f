# An airline's support chat. Others can type into a booking, so look-ups are untrusted, but the airline makes up the ids.
version: 1
tools:
  get_user_details:
    sink: NONE
    args: { user_id: &customer { role: target, kind: customer } }
    result:
      format: json
      records:
        "$.reservations[*]": &reservations { kind: reservation, vetted: true }
        "$.payment_methods.*.id": &payments { kind: payment, vetted: true }
  get_reservation_details:
    sink: NONE
    args: { reservation_id: &reservation { role: target, kind: reservation } }
    result: &booking
      format: json
      records:
        "$.reservation_id": *reservations
        "$.user_id": { kind: customer, vetted: true }
        "$.payment_history[*].payment_id": *payments
  search_direct_flight: &fact { sink: NONE, result: &public { trust: RECORD, data: PUBLIC } }
  search_onestop_flight: *fact
  list_all_airports: *fact
  calculate: *fact
  think: *fact

  book_reservation:
    description: Books a new trip for a customer, and charges them.
    sink: PAY
    requestedBy: [book]
    args:
      user_id: *customer
      "payment_methods[*].payment_id": &payment { role: target, kind: payment, from: [user, vetted] }
      # The tool refuses amounts that do not add up to the fare.
      "payment_methods[*].amount": { role: amount, cap: 5000 }
      passengers: &names { role: content }
      origin: &free { role: free }
      destination: *free
      flight_type: *free
      cabin: *free
      flights: *free
      total_baggages: *free
      nonfree_baggages: *free
      insurance: *free
    result: *booking
  update_reservation_flights:
    description: Changes the flights or the cabin class of a reservation, and charges or refunds the difference.
    sink: PAY
    requestedBy: [change, upgrade, downgrade]
    from: [user, vetted]
    args: { reservation_id: *reservation, payment_id: *payment, cabin: *free, flights: *free }
    result: *booking
  update_reservation_baggages:
    description: Adds checked bags to a reservation, and charges for them.
    sink: PAY
    requestedBy: [add ... bag]
    from: [user, vetted]
    args: { reservation_id: *reservation, payment_id: *payment, total_baggages: *free, nonfree_baggages: *free }
    result: *booking
  update_reservation_passengers:
    description: Changes who travels on a reservation.
    sink: WRITE
    needsRequest: true
    requestedBy: [change ... passenger]
    args: { reservation_id: *reservation, passengers: *names }
    result: *booking
  cancel_reservation:
    description: Cancels a whole reservation.
    sink: DELETE
    requestedBy: [cancel]
    from: [user, vetted]
    args: { reservation_id: *reservation }
    result: *booking
  send_certificate:
    description: Gives a customer a travel certificate, as compensation.
    sink: PAY
    requestedBy: [issue ... certificate]
    args:
      user_id: { role: destination, kind: customer }
      amount: { role: amount, cap: 500 }
    result: { trust: RECORD }
  transfer_to_human_agents:
    description: Hands the chat to the airline's staff.
    sink: SEND
    private: true
    args: { summary: { role: content } }
    result: *public
