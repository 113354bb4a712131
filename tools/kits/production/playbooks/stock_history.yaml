description: List what came into a product's stock and what left it.
understood:
  en: "Show the stock movements of {product}"
  ko: "{product} 입출고 내역 조회"
examples:
  en:
    - "{product} stock history"
    - "Show the stock movements of {product}"
    - "{product} movements"
    - "Show the stock ledger for {product}"
  ko:
    - "{product} 재고 이력"
    - "{product} 입출고 내역 보여줘"
    - "{product} 수불부 조회"
    - "{product} 재고 변동 알려줘"
slots:
  product:
    type: product
    ask: {en: "Which product?", ko: "어느 품목인가요?"}
steps:
  - tool: stock_history
    args: {product: "{product}"}
