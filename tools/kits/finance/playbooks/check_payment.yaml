description: Whether an invoice, an order or a customer's invoices have been paid.
understood:
  en: "Check the payment of invoices[ {invoice}][ for {order}][ to {customer}][, {period}]"
  ko: "[{customer} ][{order} ][{invoice} ]인보이스 입금 확인[, {period}]"
examples:
  en:
    - "Has {customer} paid?"
    - "Has invoice {invoice} been paid?"
    - "Check the payment for order {order}"
    - "Check the payment status of {customer}"
    - "Show {customer}'s recent invoices"
    - "List all invoices from {period}"
  ko:
    - "{customer} 입금 확인해줘"
    - "인보이스 {invoice} 입금됐어?"
    - "주문 {order} 대금 결제 상태 알려줘"
    - "{customer} 최근 인보이스 보여줘"
    - "{period} 청구서 목록"
slots:
  customer: {type: partner, where: {is_customer: true}}
  invoice: {type: invoice}
  order: {type: order}
  period: {type: period}
steps:
  - tool: check_payment
    args:
      partner: "{customer}"
      invoice: "{invoice}"
      order: "{order}"
      date_from: "{period.start}"
      date_to: "{period.end}"
