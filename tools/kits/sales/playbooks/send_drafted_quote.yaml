description: Send a quote that has been drafted, and follow it up.
understood:
  en: "Send the draft {quote}[ to {address}]"
  ko: "견적 초안 {quote} 발송[, 받는 곳 {address}]"
examples:
  en:
    - "Send quote {quote}"
    - "Send the drafted quote {quote} to {address}"
    - "Mail {quote} to the customer"
  ko:
    - "견적 {quote} 보내줘"
    - "작성해 둔 견적서 {quote} {address}로 발송해줘"
    - "{quote} 고객에게 보내줘"
slots:
  quote:
    type: quote
    where: {status: draft}
    ask: {en: "Which draft?", ko: "어느 견적 초안을 보낼까요?"}
  address: {type: email}
steps:
  - tool: send_quote
    args: {quote: "{quote}", to: "{address}"}
  - tool: schedule_follow_up
    args: {quote: "{quote}"}
gives: {quote: "{quote}"}
