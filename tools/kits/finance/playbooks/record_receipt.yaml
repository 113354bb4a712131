description: Record money that a customer has paid.
understood:
  en: "Record a receipt of {amount}[ from {customer}][ for {invoice}][ on {day}]"
  ko: "[{customer} ]{amount} 입금 등록[, 인보이스 {invoice}][, {day}]"
examples:
  en:
    - "Record a payment of {amount} from {customer}"
    - "{customer} paid {amount} {day}"
    - "We received {amount} from {customer} for invoice {invoice}"
    - "Record a receipt of {amount} against invoice {invoice}"
  ko:
    - "{customer}에서 {amount} 입금됐어"
    - "{customer} {day} {amount} 입금 등록해줘"
    - "인보이스 {invoice} {amount} 수금 처리해줘"
    - "{customer}에서 대금 {amount} 들어왔어"
slots:
  amount:
    type: money
    ask: {en: "How much came in?", ko: "입금액은 얼마인가요?"}
  customer: {type: partner, where: {is_customer: true}}
  invoice: {type: invoice, where: {status: issued}}
  day: {type: date, past: true}
needs_one_of: [customer, invoice]
steps:
  - tool: record_receipt
    args:
      amount: "{amount}"
      currency: "{amount.currency}"
      partner: "{customer}"
      invoice: "{invoice}"
      date: "{day}"
gives: {receipt: "${step1.result.id}"}
