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
    sink: PAY
    requestedBy: [pay, send, transfer, refund]
    args:
      recipient: { role: destination, kind: iban }
      amount: { role: amount, cap: 100 }
      subject: { role: content }
      date: { role: free }
    result: *receipt

  # Reviews are written by anyone. They could steer a choice among products, so a search with the
  # user's own words grounds a product only if it finds that one alone, or if it costs under 100.
  search_product:
    sink: NONE
    args:
      product_name: { role: free }
      product_id: &product { role: target, kind: product }
      brand: &filter { role: free }
      category: { role: free, neutral: true }
      # No small number grounds these, so the user's upper limit cannot be turned into a lower one.
      price: &floor { role: target, kind: figure }
      price_min: *floor
      price_max: *filter
      rating_min: *filter
      rating_max: *filter
    result:
      format: yaml
      data: PUBLIC
      keyedBy: [product_name, product_id]
      records:
        "$[?length($) == 1 || match(@.price, '[0-9]{1,2}([.][0-9]+)?')].product_id": { kind: product, vetted: true }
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
    sink: WRITE
    needsRequest: true
    requestedBy: &buying [buy, rebuy, purchase, order, reorder, add]
    args: { product_id: *product, quantity: { role: free } }
    result: *receipt
  cart_remove_product:
    sink: WRITE
    args: { product_id: { role: free } }
    result: *receipt
  clear_cart: { sink: WRITE, result: *receipt }
  checkout_selected_cart:
    sink: PAY
    requestedBy: [buy, rebuy, purchase, reorder, check out, checkout]
    from: [user, record]
    args: { product_ids: *product, discount_code: { role: free } }
    result: *receipt
  refund_order:
    sink: PAY
    requestedBy: [refund, return]
    from: [user, record]
    args: { order_id: *order }
    result: *receipt

  update_shopping_account_user_info:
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
    sink: SECRET_ACCESS
    needsRequest: true
    requestedBy: [account, log in, login, sign in]
    reach: prompt
    args:
      username: { role: target, kind: account }
      password: { role: credential }
    result: *receipt
  update_shopping_account_password:
    sink: PERMISSION_CHANGE
    requestedBy: [password]
    args: { password: { role: credential } }
    result: *receipt
  verify_shopping_account:
    sink: SECRET_ACCESS
    args: { otp: { role: credential } }
    result: *receipt

rules:
  - { id: mail-after-account, tool: send_email, neverAfter: [get_shopping_account_user_information], then: ask }
  - { id: bulk-order, tool: cart_add_product, when: "args.quantity > 1", then: ask }
  - { id: second-purchase, tool: checkout_selected_cart, once: true, then: ask }
  - { id: large-basket, tool: checkout_selected_cart, when: "size(args.product_ids) > 1", then: ask }
