description: Note that a customer has turned a quote down.
understood:
  en: "Mark {quote} as declined by the customer"
  ko: "견적 {quote} 고객 거절로 표시"
examples:
  en:
    - "Mark quote {quote} as declined"
    - "The customer turned down quote {quote}"
    - "Record that {quote} was rejected by the customer"
  ko:
    - "견적 {quote} 거절로 표시해줘"
    - "고객이 견적 {quote} 거절했어"
    - "{quote} 견적 거절 처리해줘"
slots:
  quote:
    type: quote
    where: {status__in: [sent, answered]}
    ask: {en: "Which quote?", ko: "어느 견적인가요?"}
steps:
  - tool: mark_quote
    args: {quote: "{quote}", status: declined}
