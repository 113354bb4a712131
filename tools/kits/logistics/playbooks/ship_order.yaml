description: Create a delivery order for a sales order, and dispatch it.
understood:
  en: "Ship[ {lines} of] {order}"
  ko: "{order}[ {lines}] 출고"
examples:
  en:
    - "Ship {order}"
    - "Dispatch order {order}"
    - "Ship {lines} of order {order}"
    - "Ship the rest of {order}"
  ko:
    - "{order} 출고해줘"
    - "주문 {order} 선적해줘"
    - "{order} 중 {lines} 출고해줘"
    - "{order} 잔량 출하해줘"
slots:
  order:
    type: order
    where: {status__in: [confirmed, partly_shipped]}
    ask: {en: "Which order?", ko: "어느 주문인가요?"}
  lines: {type: lines}
steps:
  - tool: create_do
    args: {order: "{order}", lines: "{lines}"}
  - tool: dispatch_shipment
    args: {shipment: "${step1.result.id}"}
gives: {shipment: "${step1.result.id}"}
