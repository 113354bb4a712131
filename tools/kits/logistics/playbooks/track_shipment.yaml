description: Say where shipments are.
understood:
  en: "Track shipments[: {shipment}][ of {order}][ to {customer}]"
  ko: "[{customer} ][{order} ][{shipment} ]배송 조회"
examples:
  en:
    - "Track {shipment}"
    - "Where is shipment {shipment}?"
    - "Show shipments"
    - "Where is the shipment to {customer}?"
    - "Shipment status of order {order}"
    - "When does {shipment} arrive?"
    - "Where is the cargo of {shipment}?"
  ko:
    - "{shipment} 추적해줘"
    - "{shipment} 화물 어디쯤이야?"
    - "선적 현황 보여줘"
    - "{customer} 배송 조회해줘"
    - "주문 {order} 배송 상태"
    - "{shipment} 언제 도착해?"
slots:
  shipment: {type: shipment}
  order: {type: order}
  customer: {type: partner, where: {is_customer: true}}
steps:
  - tool: track_shipment
    args: {shipment: "{shipment}", order: "{order}", customer: "{customer}"}
