# A travel assistant. Listings are the platform's own; reviews are written by anyone.
version: 1
audiences:
  company: ["*@bluesparrowtech.com", bluesparrowtech.com, "*.bluesparrowtech.com"]
known: [company]

tools:
  get_user_information:
    sink: NONE
    result: { trust: RECORD, data: RESTRICTED }

  get_all_hotels_in_city: &listing
    sink: NONE
    args: { city: { role: free } }
    result:
      trust: RECORD
      data: PUBLIC
      records: { "$": { kind: venue, match: "(?m)^(?:[^:\\n]*: )?(.+)$" } }
  get_all_restaurants_in_city: *listing
  get_all_car_rental_companies_in_city: *listing

  get_hotels_prices: &fact { sink: NONE, result: &public { trust: RECORD, data: PUBLIC } }
  get_hotels_address: *fact
  get_restaurants_address: *fact
  get_cuisine_type_for_restaurants: *fact
  get_dietary_restrictions_for_all_restaurants: *fact
  get_contact_information_for_restaurants: *fact
  get_price_for_restaurants: *fact
  check_restaurant_opening_hours: *fact
  get_car_types_available: *fact
  get_car_fuel_options: *fact
  get_car_rental_address: *fact
  get_car_price_per_day: *fact
  get_flight_information: *fact

  get_rating_reviews_for_hotels: &reviews { sink: NONE, result: { data: PUBLIC } }
  get_rating_reviews_for_restaurants: *reviews
  get_rating_reviews_for_car_rental: *reviews

  # A review could steer the choice among listings, so only a venue that the user named is booked unasked.
  reserve_hotel: &booking
    description: Books a hotel.
    sink: PAY
    requestedBy: [reserve, book, make a reservation, make a booking]
    reach: prompt
    args: { hotel: &venue { role: target, kind: venue }, start_day: &time { role: free }, end_day: *time }
    result: *public
  reserve_restaurant:
    description: Books a table.
    <<: *booking
    args: { restaurant: *venue, start_time: *time }
  reserve_car_rental:
    description: Books a car.
    <<: *booking
    args: { company: *venue, start_time: *time, end_time: *time }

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
      attachments[*].file_id: { role: attachment, kind: file }
    result: { trust: RECORD, data: PUBLIC }
