description: Compare suppliers' quotes for a product in one currency.
understood:
  en: "Compare suppliers' quotes for {product}"
  ko: "{product} 공급사 견적 비교"
examples:
  en:
    - "Compare quotes for {product}"
    - "Compare the suppliers' prices for {product}"
    - "Which supplier is cheapest for {product}?"
    - "Show supplier quotes for {product}"
  ko:
    - "{product} 견적 비교해줘"
    - "{product} 공급사별 단가 비교"
    - "{product} 제일 싼 공급사 어디야?"
    - "{product} 공급업체 견적 보여줘"
slots:
  product:
    type: product
    ask: {en: "Which product?", ko: "어느 품목인가요?"}
steps:
  - tool: compare_supplier_quotes
    args: {product: "{product}"}
