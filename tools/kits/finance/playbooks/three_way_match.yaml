description: Check a supplier's bill against its order and the goods received.
understood:
  en: "Match bill {bill} against its order and receipts"
  ko: "청구서 {bill} 3자 대조"
examples:
  en:
    - "Match {bill}"
    - "Match bill {bill} against the purchase order"
    - "Does the supplier invoice {bill} match?"
    - "Verify bill {bill}"
  ko:
    - "{bill} 대조해줘"
    - "청구서 {bill} 발주랑 대사해줘"
    - "{bill} 매입 청구서 검증해줘"
    - "{bill} 삼자 대조 해줘"
slots:
  bill:
    type: supplierbill
    where: {status: recorded}
    ask: {en: "Which bill?", ko: "어느 청구서인가요?"}
steps:
  - tool: three_way_match
    args: {bill: "{bill}"}
