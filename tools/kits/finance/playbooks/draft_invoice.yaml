description: Draft an invoice for an order, whole or in part, without sending it.
understood:
  en: "Draft an invoice for {order}[: {lines}][, VAT {vat}]"
  ko: "주문 {order} 인보이스 작성[: {lines}][, 부가세 {vat}]"
examples:
  en:
    - "Generate an invoice for order {order}"
    - "Draft a partial invoice for {lines} of order {order}"
    - "Create the invoice for {order} with {vat} VAT"
  ko:
    - "주문 {order} 인보이스 만들어줘"
    - "주문 {order} 중 {lines} 부분 청구서 작성해줘"
    - "{order} 부가세 {vat} 포함해서 인보이스 발행해줘"
slots:
  order:
    type: order
    where: {status__in: [confirmed, partly_shipped, shipped]}
    ask: {en: "Which order?", ko: "어느 주문인가요?"}
  lines: {type: lines}
  vat: {type: percent}
steps:
  - tool: generate_invoice
    args: {order: "{order}", lines: "{lines}", vat_rate: "{vat}"}
gives: {invoice: "${step1.result.id}"}
