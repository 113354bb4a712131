description: Turn a supplier's quote into a purchase order, and send it.
understood:
  en: "Order quote {quote} as it stands"
  ko: "견적 {quote} 그대로 발주"
examples:
  en:
    - "Accept supplier quote {quote}"
    - "Create a purchase order from {quote}"
    - "Place a PO on quote {quote}"
    - "Order {quote}"
  ko:
    - "{quote} 견적대로 발주해줘"
    - "{quote} 그대로 발주 넣어줘"
    - "공급사 견적 {quote} 수락해줘"
    - "{quote}로 발주해줘"
slots:
  quote:
    type: supplierquote
    ask: {en: "Which supplier's quote?", ko: "어느 공급사 견적인가요?"}
steps:
  - tool: create_po
    args: {quote: "{quote}"}
  - tool: confirm_po
    args: {order: "${step1.result.id}"}
gives: {purchaseorder: "${step1.result.id}"}
