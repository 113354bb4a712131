description: List the purchase orders that are past their delivery date.
understood:
  en: "Show late purchase orders"
  ko: "납기가 지난 발주 조회"
examples:
  en:
    - "Late purchase orders"
    - "Which POs are overdue?"
    - "Show delayed purchase orders"
    - "List the purchase orders whose delivery is late"
  ko:
    - "지연된 발주 보여줘"
    - "납기 지연 발주"
    - "늦어지는 발주 알려줘"
    - "기한 지난 발주 조회"
steps:
  - tool: search_purchase_orders
    args: {only_overdue: true}
