description: Turn a quote that the customer has accepted into an order.
understood:
  en: "Turn {quote} into an order[, required by {due}]"
  ko: "견적 {quote} 주문으로 전환[, 납기 {due}]"
examples:
  en:
    - "Turn quote {quote} into an order"
    - "The customer accepted quote {quote}"
    - "Create an order from quote {quote}, delivery by {due}"
    - "Accept quote {quote} and turn it into an order"
    - "Mark quote {quote} as accepted"
  ko:
    - "견적 {quote} 주문으로 전환해줘"
    - "고객이 견적 {quote} 수락했어"
    - "견적 {quote}로 주문 등록해줘, 납기 {due}"
    - "{quote} 견적 수주 확정 처리해줘"
slots:
  quote:
    type: quote
    where: {status__in: [sent, answered]}
    ask: {en: "Which quote was accepted?", ko: "어느 견적이 수락되었나요?"}
  due: {type: date}
steps:
  - tool: accept_quote
    args: {quote: "{quote}", required_on: "{due}"}
gives: {order: "${step1.result.id}"}
