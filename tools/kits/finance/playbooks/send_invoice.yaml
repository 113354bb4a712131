description: Mail an invoice that exists, for the first time or again.
understood:
  en: "Send {invoice}[ to {address}]"
  ko: "인보이스 {invoice} 발송[, 받는 곳 {address}]"
examples:
  en:
    - "Send invoice {invoice}"
    - "Mail invoice {invoice} to the customer again"
    - "Send {invoice} to {address}"
  ko:
    - "인보이스 {invoice} 보내줘"
    - "{invoice} 청구서 고객에게 다시 발송해줘"
slots:
  invoice:
    type: invoice
    where: {status__in: [draft, issued]}
    ask: {en: "Which invoice?", ko: "어느 인보이스인가요?"}
  address: {type: email}
steps:
  - tool: send_invoice
    args: {invoice: "{invoice}", to: "{address}"}
