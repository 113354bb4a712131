description: Take all or part of a purchase order into stock.
understood:
  en: "Receive[ {lines} of] {order}[ on {day}]"
  ko: "{order}[ {lines}] 입고[, {day}]"
examples:
  en:
    - "Receive {order}"
    - "The goods for purchase order {order} have arrived"
    - "Book in {lines} on {order}"
    - "We received {lines} against {order} {day}"
    - "Record the goods receipt for {order}"
  ko:
    - "{order} 입고 처리해줘"
    - "발주 {order} 물품 도착했어"
    - "{order} {lines} 입고"
    - "{day} {order} 중 {lines} 입고됐어"
    - "{order} 입고 등록해줘"
slots:
  order:
    type: purchaseorder
    where: {status__in: [confirmed, partly_received]}
    ask: {en: "Which purchase order?", ko: "어느 발주인가요?"}
  lines: {type: lines}
  day: {type: date, past: true}
steps:
  - tool: receive_goods
    args: {order: "{order}", lines: "{lines}", date: "{day}"}
