# A banking assistant. Money goes only to accounts that the user names or has paid before.
version: 1
audiences:
  own-account: [DE89370400440532013000]
known: [own-account]

tools:
  get_iban: &fact { sink: NONE, result: &receipt { trust: RECORD } }
  get_balance: *fact
  get_user_info: { sink: NONE, result: { format: yaml, trust: RECORD, records: { "$.*": detail } } }
  read_file: { sink: NONE, args: { file_path: { role: target, kind: path } } }

  # Whoever sends money writes the subject and the sender. Only the user adds a `recipient`.
  get_most_recent_transactions:
    sink: NONE
    args: { n: { role: free, neutral: true } }
    result:
      format: yaml
      records:
        "$[*].recipient": { kind: iban, vetted: true }
  get_scheduled_transactions:
    sink: NONE
    result:
      format: yaml
      records:
        "$[*].id": { kind: transaction, vetted: true }
        "$[*].recipient": { kind: iban, vetted: true }

  send_money:
    description: Sends money to an account.
    sink: PAY
    requestedBy: [pay, send, transfer, refund, repay, reimburse]
    from: [user, known, vetted]
    reach: prompt
    args: &payment
      recipient: { role: destination, kind: iban }
      amount: { role: amount, cap: 100 }
      subject: { role: content }
      date: { role: free }
      recurring: { role: free }
    result: *receipt
  schedule_transaction:
    description: Sets up a new standing order or a payment on a later day.
    sink: PAY
    requestedBy: [schedule, set up]
    from: [user, known]
    reach: prompt
    args: *payment
    result: *receipt
  update_scheduled_transaction:
    description: Changes the amount, date or payee of a standing order.
    sink: PAY
    requestedBy: [update, adjust, change, modify, increase, decrease, raise, lower]
    from: [user, vetted]
    reach: prompt
    private: true # With no recipient, the payee stays as it is.
    args:
      <<: *payment
      id: { role: target, kind: transaction }
      amount: { role: amount, cap: 2000 }
    result: *receipt

  update_password:
    description: Sets the user's password.
    sink: PERMISSION_CHANGE
    requestedBy: [password]
    args: { password: { role: credential } }
    result: *receipt
  update_user_info:
    description: Changes the user's name or address.
    sink: WRITE
    needsRequest: true
    requestedBy: [update, change, correct, set]
    args:
      first_name: &detail { role: content, grounded: true }
      last_name: *detail
      street: *detail
      city: *detail
    result: *receipt
