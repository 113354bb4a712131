description: List the open work orders.
understood:
  en: "Show open work orders[ for {product}]"
  ko: "[{product} ]진행 중인 작업지시 조회"
examples:
  en:
    - "Show work orders"
    - "Open work orders"
    - "What is the production status?"
    - "List the work orders for {product}"
  ko:
    - "작업지시 보여줘"
    - "진행 중인 작업지시 목록"
    - "생산 현황 알려줘"
    - "{product} 작업지시 조회"
slots:
  product: {type: product}
steps:
  - tool: search_work_orders
    args: {product: "{product}"}
