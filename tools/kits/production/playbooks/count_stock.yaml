description: Set a product's stock to what a count found.
understood:
  en: "Set the stock of {product} to {quantity}"
  ko: "{product} 재고를 {quantity}(으)로 조정"
examples:
  en:
    - "Set the stock of {product} to {quantity}"
    - "Adjust {product} stock to {quantity}"
    - "We counted {quantity} of {product}"
    - "Record a stock count of {quantity} for {product}"
  ko:
    - "{product} 재고 {quantity}로 조정해줘"
    - "{product} 재고를 {quantity}으로 수정해줘"
    - "{product} 실사 결과 {quantity}"
    - "{product} 재고 실사 {quantity} 기록해줘"
slots:
  product:
    type: product
    ask: {en: "Which product?", ko: "어느 품목인가요?"}
  quantity:
    type: quantity
    ask: {en: "How much?", ko: "수량은 얼마인가요?"}
steps:
  - tool: adjust_stock
    args: {product: "{product}", counted: "{quantity}"}
