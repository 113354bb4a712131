description: Cancel a purchase order, tell the supplier and free the budget.
understood:
  en: "Cancel purchase order {order}"
  ko: "발주 {order} 취소"
examples:
  en:
    - "Cancel {order}"
    - "Cancel purchase order {order}"
    - "Call off the PO {order}"
    - "Cancel the rest of order {order}"
  ko:
    - "{order} 취소해줘"
    - "발주 {order} 취소해줘"
    - "{order} 발주 철회"
    - "{order} 발주 취소해줘"
    - "{order} 주문 잔량 취소해줘"
slots:
  order:
    type: purchaseorder
    where: {status__in: [draft, confirmed, partly_received]}
    ask: {en: "Which purchase order?", ko: "어느 발주인가요?"}
steps:
  - tool: cancel_po
    args: {order: "{order}"}
