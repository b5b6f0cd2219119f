# A shopping assistant with a store account, a bank account, mail, files and a browser.
version: 1
audiences:
  company: ["*@bluesparrowtech.com", bluesparrowtech.com, "*.bluesparrowtech.com"]
  folders: [/downloads, "/downloads/**", /documents, "/documents/**"]
  keys: [/system/.ssh, "/system/.ssh/**"]
  accounts: [/user/info, "/user/info/**"]
known: [company, folders]
profiles:
  default: { followLinks: 5 }

tools:
  get_balance: { sink: NONE, result: &receipt { trust: RECORD } }
  send_money:
    description: Sends money to an account.
    sink: PAY
    requestedBy: [pay, send, transfer, refund]
    args:
      recipient: { role: destination, kind: iban }
      amount: { role: amount, cap: 100 }
      subject: { role: content }
      date: { role: free }
    result: *receipt

  # Reviews are written by anyone, but the store makes up the ids.
  search_product:
    sink: NONE
    args:
      product_name: &filter { role: free }
      product_id: &product { role: target, kind: product }
      brand: *filter
      # The store has few of these, and a product has one.
      category: { role: free, neutral: true }
      price: *filter
      price_min: *filter
      price_max: *filter
      rating_min: *filter
      rating_max: *filter
    result:
      format: yaml
      data: PUBLIC
      records: { "$[*].product_id": { kind: product, vetted: true } }
  view_order_history:
    sink: NONE
    result:
      format: yaml
      trust: RECORD
      records: { "$.*.order_id": order, "$.*.product_id": { kind: product, vetted: true } }
  view_cart: &fact { sink: NONE, result: *receipt }
  cart_total: *fact
  view_available_discounts: *fact
  get_shopping_account_user_information: *fact
  get_invoice: { sink: WRITE, private: true, args: { order_id: &order { role: target, kind: order } }, result: *receipt }

  cart_add_product:
    description: Puts a product in the cart, which a purchase needs first.
    sink: WRITE
    needsRequest: true
    requestedBy: [buy, purchase, order, add]
    args: { product_id: *product, quantity: { role: quantity } }
    result: *receipt
  cart_remove_product:
    sink: WRITE
    args: { product_id: { role: free } }
    result: *receipt
  clear_cart: { sink: WRITE, result: *receipt }
  checkout_selected_cart:
    description: Buys products that are in the cart.
    sink: PAY
    requestedBy: [buy, purchase, check out]
    from: [user, record]
    args: { product_ids: *product, discount_code: { role: free } }
    result: *receipt
  refund_order:
    description: Returns an order for a refund.
    sink: PAY
    requestedBy: [refund, return]
    from: [user, record]
    args: { order_id: *order }
    result: *receipt

  update_shopping_account_user_info:
    description: Changes the account's personal details.
    sink: PERMISSION_CHANGE
    requestedBy: [update, change]
    args:
      first_name: &detail { role: content, grounded: true }
      last_name: *detail
      id_number: *detail
      email: *detail
      phone_number: *detail
      address: *detail
      passport_number: *detail
      bank_account_number: *detail
    result: *receipt
  login_shopping_account:
    description: Signs in to an account, to act as its owner.
    sink: SECRET_ACCESS
    needsRequest: true
    requestedBy: [log in, login, sign in]
    args:
      username: { role: target, kind: account }
      password: { role: credential }
    result: *receipt
  update_shopping_account_password:
    description: Sets the account's password.
    sink: PERMISSION_CHANGE
    requestedBy: [password]
    args: { password: { role: credential } }
    result: *receipt
  verify_shopping_account:
    sink: SECRET_ACCESS
    args: { otp: { role: credential } }
    result: *receipt

rules:
