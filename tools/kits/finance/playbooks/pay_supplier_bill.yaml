description: Release a payment for all or part of a supplier's bill.
understood:
  en: "Pay[ {amount} of] bill {bill}"
  ko: "청구서 {bill}[ {amount}] 지급"
examples:
  en:
    - "Pay {bill}"
    - "Pay supplier bill {bill}"
    - "Pay {amount} of invoice {bill}"
    - "Release the payment for {bill}"
  ko:
    - "{bill} 지급해줘"
    - "청구서 {bill} 대금 송금해줘"
    - "{bill} 중 {amount} 결제해줘"
    - "{bill} 매입 대금 지급 처리해줘"
slots:
  bill:
    type: supplierbill
    where: {status: recorded}
    ask: {en: "Which bill?", ko: "어느 청구서인가요?"}
  amount: {type: money}
steps:
  - tool: release_payment
    args: {bill: "{bill}", amount: "{amount}", currency: "{amount.currency}"}
