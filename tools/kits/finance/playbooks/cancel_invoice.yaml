description: Cancel an invoice that is still a draft.
understood:
  en: "Cancel {invoice}"
  ko: "인보이스 {invoice} 취소"
examples:
  en: ["Cancel invoice {invoice}", "Void {invoice}"]
  ko: ["인보이스 {invoice} 취소해줘", "{invoice} 취소 처리해줘"]
slots:
  invoice:
    type: invoice
    where: {status__in: [draft, issued]}
    ask: {en: "Which invoice?", ko: "어느 인보이스인가요?"}
steps:
  - tool: cancel_invoice
    args: {invoice: "{invoice}"}
