description: Cancel a shipment that has not left.
understood:
  en: "Cancel delivery order {shipment}"
  ko: "출고지시서 {shipment} 취소"
examples:
  en:
    - "Cancel {shipment}"
    - "Cancel delivery order {shipment}"
    - "Call off the shipment {shipment}"
    - "Withdraw D/O {shipment}"
  ko:
    - "{shipment} 취소해줘"
    - "출고지시서 {shipment} 취소"
    - "{shipment} 출고 취소해줘"
    - "{shipment} 선적 철회해줘"
slots:
  shipment:
    type: shipment
    where: {status__in: [planned]}
    ask: {en: "Which shipment?", ko: "어느 출고 건인가요?"}
steps:
  - tool: cancel_do
    args: {shipment: "{shipment}"}
