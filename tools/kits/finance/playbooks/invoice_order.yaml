description: Invoice what is left of an order, and send the invoice.
understood:
  en: "Invoice {order} and send it[ to {address}]"
  ko: "주문 {order} 인보이스 작성 및 발송[, 받는 곳 {address}]"
examples:
  en:
    - "Invoice order {order}"
    - "Send an invoice for order {order}"
    - "Create the invoice for order {order} and send it to the customer"
    - "Bill the balance of order {order}"
  ko:
    - "주문 {order} 청구해줘"
    - "주문 {order} 인보이스 발행해서 보내줘"
    - "주문 {order} 잔금 청구서 보내줘"
slots:
  order:
    type: order
    where: {status__in: [confirmed, partly_shipped, shipped]}
    ask: {en: "Which order?", ko: "어느 주문인가요?"}
  address: {type: email}
steps:
  - tool: generate_invoice
    args: {order: "{order}"}
  - tool: send_invoice
    args: {invoice: "${step1.result.id}", to: "{address}"}
gives: {invoice: "${step1.result.id}"}
