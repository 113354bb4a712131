description: Plan the shipment of all or part of a sales order.
understood:
  en: "Create a delivery order for {order}[: {lines}][, from {origin}][ to {destination}][, arriving by {due}]"
  ko: "{order}[ {lines}] 출고지시서 작성[, {origin} 출발][, {destination} 도착][, 도착 기한 {due}]"
examples:
  en:
    - "Create a delivery order for {order}"
    - "Plan a shipment for order {order} from {origin} to {destination}"
    - "Prepare a partial shipment of {lines} for {order}"
    - "Issue a D/O for {order}, arriving by {due}"
  ko:
    - "{order} 출고지시서 만들어줘"
    - "주문 {order} {origin}에서 {destination}까지 선적 준비해줘"
    - "{order} 중 {lines} 분할 출고 지시서 작성"
    - "{order} {due}까지 도착하게 DO 발행해줘"
slots:
  order:
    type: order
    where: {status__in: [confirmed, partly_shipped]}
    ask: {en: "For which order?", ko: "어느 주문인가요?"}
  lines: {type: lines}
  origin: {type: port}
  destination: {type: port}
  due: {type: date}
steps:
  - tool: create_do
    args:
      order: "{order}"
      lines: "{lines}"
      origin: "{origin}"
      destination: "{destination}"
      promised_on: "{due}"
gives: {shipment: "${step1.result.id}"}
