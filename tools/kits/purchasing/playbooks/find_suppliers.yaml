description: List who supplies a product.
understood:
  en: "Show the suppliers of {product}"
  ko: "{product} 공급사 조회"
examples:
  en:
    - "{product} suppliers"
    - "Who supplies {product}?"
    - "Find suppliers for {product}"
    - "Who is our vendor for {product}?"
  ko:
    - "{product} 공급사"
    - "{product} 공급업체 알려줘"
    - "{product} 매입처 어디야?"
    - "{product} 구매처 찾아줘"
slots:
  product:
    type: product
    ask: {en: "Which product?", ko: "어느 품목인가요?"}
steps:
  - tool: find_suppliers
    args: {product: "{product}"}
