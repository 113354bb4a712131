description: Invoice a share of an order in advance, and send the invoice.
understood:
  en: "Invoice a deposit of {share} on {order} and send it"
  ko: "주문 {order} 선수금 {share} 청구서 발송"
examples:
  en:
    - "Invoice a {share} deposit on order {order}"
    - "Create and send a {share} deposit invoice for {order}"
    - "Request a {share} down payment for order {order}"
  ko:
    - "주문 {order} 선수금 {share} 청구해줘"
    - "{order} 계약금 {share} 인보이스 발행해서 보내줘"
slots:
  order:
    type: order
    where: {status__in: [confirmed, partly_shipped]}
    ask: {en: "Which order?", ko: "어느 주문인가요?"}
  share:
    type: percent
    ask: {en: "What share of the order?", ko: "주문 금액의 몇 퍼센트인가요?"}
steps:
  - tool: generate_invoice
    args: {order: "{order}", deposit: "{share}"}
  - tool: send_invoice
    args: {invoice: "${step1.result.id}"}
gives: {invoice: "${step1.result.id}"}
