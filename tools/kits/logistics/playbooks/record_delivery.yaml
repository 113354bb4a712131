description: Record that a shipment has reached the customer.
understood:
  en: "Record {shipment} as delivered[ on {day}]"
  ko: "{shipment} 배송 완료 기록[, {day}]"
examples:
  en:
    - "Mark {shipment} as delivered"
    - "Shipment {shipment} was delivered {day}"
    - "Record the delivery of {shipment}"
    - "Record that {shipment} arrived {day}"
  ko:
    - "{shipment} 배송 완료 처리해줘"
    - "{shipment} {day} 배송 완료됐어"
    - "{shipment} 도착 기록해줘"
    - "화물 {shipment} {day} 도착 처리"
slots:
  shipment:
    type: shipment
    where: {status__in: [dispatched]}
    ask: {en: "Which shipment?", ko: "어느 출고 건인가요?"}
  day: {type: date, past: true}
steps:
  - tool: record_delivery
    args: {shipment: "{shipment}", date: "{day}"}
