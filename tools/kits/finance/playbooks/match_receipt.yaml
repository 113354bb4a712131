description: Put a receipt that is not matched yet towards an invoice.
understood:
  en: "Match {receipt}[ to {invoice}]"
  ko: "입금 {receipt} 매칭[, 인보이스 {invoice}]"
examples:
  en: ["Match receipt {receipt} to invoice {invoice}", "Allocate the payment {receipt}"]
  ko: ["입금 {receipt} 인보이스 {invoice}에 매칭해줘", "{receipt} 입금 대사해줘"]
slots:
  receipt:
    type: receipt
    ask: {en: "Which receipt?", ko: "어느 입금인가요?"}
  invoice: {type: invoice, where: {status: issued}}
steps:
  - tool: match_receipt
    args: {receipt: "{receipt}", invoice: "{invoice}"}
