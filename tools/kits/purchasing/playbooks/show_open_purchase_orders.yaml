description: List the purchase orders that have not fully arrived.
understood:
  en: "Show open purchase orders[ to {supplier}]"
  ko: "[{supplier} ]미입고 발주 조회"
examples:
  en:
    - "Open purchase orders"
    - "Show outstanding POs"
    - "Show the open purchase orders with {supplier}"
    - "Which purchase orders are still open?"
    - "What is still on order with our suppliers?"
  ko:
    - "미입고 발주 보여줘"
    - "진행 중인 발주"
    - "{supplier} 미입고 발주 조회"
    - "입고 예정 발주 알려줘"
slots:
  supplier: {type: partner, where: {is_supplier: true}}
steps:
  - tool: search_purchase_orders
    args: {supplier: "{supplier}", only_open: true}
