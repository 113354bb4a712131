description: Answer an open enquiry with a quote, and follow it up.
understood:
  en: "Answer {enquiry} with a quote[ at {price}][, {incoterm}][, {payment}]"
  ko: "문의 {enquiry}에 견적으로 답변[, 단가 {price}][, {incoterm}][, {payment}]"
examples:
  en:
    - "Answer enquiry {enquiry}"
    - "Answer enquiry {enquiry} and send a quote at {price}"
    - "Reply to the open enquiry {enquiry} with a quote, {incoterm}, {payment}"
  ko:
    - "문의 {enquiry}에 답변 견적 보내줘"
    - "문의 {enquiry}에 단가 {price}로 견적 답변해줘"
    - "{enquiry} 문의 답변해줘"
slots:
  enquiry:
    type: enquiry
    where: {status: open}
    ask: {en: "Which enquiry?", ko: "어느 문의인가요?"}
  price: {type: money}
  incoterm: {type: incoterm, remember: any}
  payment: {type: payment_terms, remember: any}
steps:
  - tool: draft_quote
    args:
      enquiry: "{enquiry}"
      unit_price: "{price}"
      currency: "{price.currency}"
      incoterm: "{incoterm}"
      incoterm_place: "{incoterm.place}"
      payment_terms: "{payment}"
  - tool: send_quote
    args: {quote: "${step1.result.id}"}
  - tool: schedule_follow_up
    args: {quote: "${step1.result.id}"}
gives: {quote: "${step1.result.id}"}
