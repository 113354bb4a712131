description: Mail a shipment's packing list and delivery order to the customer.
understood:
  en: "Send the shipping documents of {shipment}[ to {to}]"
  ko: "{shipment} 선적 서류 발송[, {to}]"
examples:
  en:
    - "Send the packing list for {shipment}"
    - "Mail the shipping documents of {shipment} to the customer"
    - "Send the packing list and delivery order of {shipment} to {to}"
    - "Send the shipping documents for {shipment}"
  ko:
    - "{shipment} 패킹리스트 보내줘"
    - "{shipment} 선적 서류 고객에게 발송해줘"
    - "{shipment} 포장명세서랑 출고지시서 {to}로 보내줘"
    - "{shipment} 선적 서류 메일로 보내줘"
slots:
  shipment:
    type: shipment
    where: {status__in: [planned, dispatched, delivered]}
    ask: {en: "Which shipment?", ko: "어느 출고 건인가요?"}
  to: {type: email}
steps:
  - tool: send_shipping_documents
    args: {shipment: "{shipment}", to: "{to}"}
