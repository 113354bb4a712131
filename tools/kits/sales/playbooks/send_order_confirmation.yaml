description: Mail a customer the confirmation of their order.
understood:
  en: "Send the confirmation of {order}[ to {address}]"
  ko: "주문 {order} 확인서 발송[, 받는 곳 {address}]"
examples:
  en:
    - "Send the order confirmation for {order}"
    - "Mail the customer a confirmation of order {order}"
    - "Send the confirmation of {order} to {address}"
  ko:
    - "{order} 주문 확인서 보내줘"
    - "주문 {order} 확인서를 고객에게 발송해줘"
slots:
  order:
    type: order
    where: {status__in: [confirmed, partly_shipped]}
    ask: {en: "Which order?", ko: "어느 주문인가요?"}
  address: {type: email}
steps:
  - tool: send_order_confirmation
    args: {order: "{order}", to: "{address}"}
