description: List purchase orders.
understood:
  en: "Show purchase orders[ to {supplier}][ for {product}][, {period}]"
  ko: "[{period} ][{supplier} ][{product} ]발주 조회"
examples:
  en:
    - "Show purchase orders"
    - "Purchase orders to {supplier}"
    - "List the POs for {product} {period}"
    - "Show the status of recent purchase orders"
  ko:
    - "발주 내역 보여줘"
    - "{supplier} 발주 현황"
    - "{period} {product} 발주 조회해줘"
    - "최근 발주 상태 알려줘"
slots:
  supplier: {type: partner, where: {is_supplier: true}}
  product: {type: product}
  period: {type: period}
steps:
  - tool: search_purchase_orders
    args:
      supplier: "{supplier}"
      product: "{product}"
      date_from: "{period.start}"
      date_to: "{period.end}"
