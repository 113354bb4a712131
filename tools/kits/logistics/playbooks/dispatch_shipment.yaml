description: Release a planned shipment, taking its goods from stock.
understood:
  en: "Dispatch {shipment}"
  ko: "{shipment} 출고"
examples:
  en:
    - "Dispatch {shipment}"
    - "Ship delivery order {shipment}"
    - "Dispatch the shipment {shipment}"
    - "Mark {shipment} as shipped"
  ko:
    - "{shipment} 출고해줘"
    - "{shipment} 출고 처리"
    - "출고지시서 {shipment} 출하해줘"
    - "{shipment} 선적해줘"
slots:
  shipment:
    type: shipment
    where: {status__in: [planned]}
    ask: {en: "Which shipment?", ko: "어느 출고 건인가요?"}
steps:
  - tool: dispatch_shipment
    args: {shipment: "{shipment}"}
