description: Cancel a customer's order that is not shipped or invoiced.
understood:
  en: "Cancel the customer's order {order}"
  ko: "고객 주문 {order} 취소"
examples:
  en:
    - "Cancel order {order}"
    - "The customer has cancelled sales order {order}"
  ko:
    - "주문 {order} 취소해줘"
    - "고객 주문 {order} 취소 처리해줘"
slots:
  order:
    type: order
    where: {status__in: [confirmed]}
    ask: {en: "Which order?", ko: "어느 주문인가요?"}
steps:
  - tool: cancel_order
    args: {order: "{order}"}
