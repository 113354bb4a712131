description: Add goods that were found or returned to stock.
understood:
  en: "Add {quantity} of {product} to stock"
  ko: "{product} 재고 {quantity} 추가"
examples:
  en:
    - "Add {quantity} of {product} to stock"
    - "Increase the stock of {product} by {quantity}"
    - "Add {quantity} to the {product} stock"
    - "Increase {product} inventory by {quantity}"
  ko:
    - "{product} 재고 {quantity} 추가해줘"
    - "{product} 재고 {quantity} 늘려줘"
    - "{product} {quantity} 재고에 추가해줘"
    - "재고에 {product} {quantity} 더해줘"
slots:
  product:
    type: product
    ask: {en: "Which product?", ko: "어느 품목인가요?"}
  quantity:
    type: quantity
    ask: {en: "How much?", ko: "수량은 얼마인가요?"}
steps:
  - tool: adjust_stock
    args: {product: "{product}", add: "{quantity}"}
