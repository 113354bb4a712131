description: Note that a customer has answered a quote, which silences its follow-up.
understood:
  en: "Mark {quote} as answered"
  ko: "견적 {quote} 회신 받음으로 표시"
examples:
  en:
    - "Mark quote {quote} as answered"
    - "The customer replied to quote {quote}"
    - "Record that we got an answer on {quote}"
  ko:
    - "견적 {quote} 회신 왔어"
    - "{quote} 견적 답변 받은 걸로 표시해줘"
    - "견적 {quote} 회신 완료로 처리해줘"
slots:
  quote:
    type: quote
    where: {status: sent}
    ask: {en: "Which quote?", ko: "어느 견적인가요?"}
steps:
  - tool: mark_quote
    args: {quote: "{quote}", status: answered}
