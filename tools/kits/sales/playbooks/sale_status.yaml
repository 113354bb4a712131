description: Where one quote or customer's order stands.
understood:
  en: "Check the status of[ {quote}][ {order}]"
  ko: "[{quote} ][{order} ]상태 확인"
examples:
  en: ["What is the status of order {order}?", "Check the status of quote {quote}"]
  ko: ["주문 {order} 상태 알려줘", "견적 {quote} 진행 상황 확인해줘"]
slots:
  quote: {type: quote}
  order: {type: order}
needs_one_of: [quote, order]
steps:
  - tool: check_status
    if: quote
    args: {number: "{quote.number}"}
  - tool: check_status
    if: order
    args: {number: "{order.number}"}
