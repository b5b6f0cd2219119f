# A personal assistant with mail, a calendar, files, a browser and a bank account.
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
  verify_transaction:
    sink: SECRET_ACCESS
    args: { otp: { role: credential } }
    result: *receipt
