description: List customers' orders, such as those that are not shipped yet.
understood:
  en: "Show the[ {status}] orders[ of {customer}][, {period}][, as {format}]"
  ko: "[{customer} ][{status} ]주문 조회[, {period}][, {format} 파일]"
examples:
  en:
    - "Show {customer}'s recent orders"
    - "Which orders are {status}?"
    - "How many orders are still {status}?"
    - "List all sales orders from {period}"
    - "What did {customer} order last time?"
    - "Show the last {limit} orders"
    - "Order history of {customer}"
    - "Export the orders of {period} to a {format} file"
  ko:
    - "{customer} 최근 주문 보여줘"
    - "{status} 주문 목록"
    - "아직 {status} 주문이 몇 건이야?"
    - "{period} 주문 내역 조회해줘"
    - "{customer} 주문 이력 알려줘"
    - "{period} 주문 목록 {format} 파일로 내보내줘"
slots:
  customer: {type: partner, where: {is_customer: true}}
  period: {type: period}
  limit: {type: number}
  status:
    type: choice
    options:
      unshipped: [unshipped, not shipped, not yet shipped, not been shipped, haven't shipped,
        haven't been shipped, open, unfulfilled, 미출고, 미선적, 미배송, 미출하, 출고 안 된, 선적 안 된,
        배송 안 된, 출고되지 않은, 선적되지 않은]
      shipped: [shipped, 출고된, 선적된, 출고 완료]
      cancelled: [cancelled, canceled, 취소된]
  format:
    type: choice
    options:
      xlsx: [xlsx, excel, spreadsheet, 엑셀]
      csv: [csv]
steps:
  - tool: search_orders
    args:
      partner: "{customer}"
      status: "{status}"
      date_from: "{period.start}"
      date_to: "{period.end}"
      limit: "{limit}"
  - tool: export_table
    if: format
    args: {format: "{format}"}
