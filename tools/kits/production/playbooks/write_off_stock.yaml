description: Take damaged or lost goods out of stock.
understood:
  en: "Take {quantity} of {product} out of stock"
  ko: "{product} 재고 {quantity} 차감"
examples:
  en:
    - "Write off {quantity} of {product}"
    - "Write off {quantity} of damaged {product}"
    - "Deduct {quantity} of {product} from stock"
    - "Remove {quantity} of {product} from stock"
    - "Reduce the stock of {product} by {quantity}"
  ko:
    - "{product} 재고 {quantity} 차감해줘"
    - "{product} {quantity} 손실 처리해줘"
    - "파손된 {product} {quantity} 재고에서 빼줘"
    - "불량 {product} {quantity} 폐기해줘"
slots:
  product:
    type: product
    ask: {en: "Which product?", ko: "어느 품목인가요?"}
  quantity:
    type: quantity
    ask: {en: "How much?", ko: "수량은 얼마인가요?"}
steps:
  - tool: adjust_stock
    args: {product: "{product}", remove: "{quantity}"}
