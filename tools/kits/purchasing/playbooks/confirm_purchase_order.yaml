description: Confirm a drafted purchase order and mail it.
understood:
  en: "Confirm and send {order}"
  ko: "발주 {order} 확정 및 발송"
examples:
  en:
    - "Confirm {order}"
    - "Send purchase order {order}"
    - "Confirm and send the PO {order} to the supplier"
    - "Send {order}"
  ko:
    - "{order} 확정해줘"
    - "발주서 {order} 보내줘"
    - "{order} 발주 확정하고 공급사에 발송해줘"
    - "{order} 발송해줘"
slots:
  order:
    type: purchaseorder
    where: {status__in: [draft]}
    ask: {en: "Which purchase order?", ko: "어느 발주인가요?"}
steps:
  - tool: confirm_po
    args: {order: "{order}"}
