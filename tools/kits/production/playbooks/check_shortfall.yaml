description: Say whether stock covers a quantity, and how long the supplier takes if not.
understood:
  en: "Check whether stock covers {quantity} of {product}"
  ko: "{product} {quantity} 재고가 충분한지 확인"
examples:
  en:
    - "Do we have enough stock for {quantity} of {product}?"
    - "Is there enough {product} for {quantity}?"
    - "What is the shortfall for {quantity} of {product}?"
    - "Do we have {quantity} of {product} in stock?"
    - "Can we supply {quantity} of {product}?"
  ko:
    - "{product} {quantity} 재고 충분해?"
    - "{product} {quantity} 재고 있어?"
    - "{product} {quantity} 부족분 확인해줘"
    - "{product} {quantity} 납품 가능해?"
    - "{product} {quantity} 하려면 얼마나 부족해?"
slots:
  product:
    type: product
    ask: {en: "Which product?", ko: "어느 품목인가요?"}
  quantity:
    type: quantity
    ask: {en: "How much?", ko: "수량은 얼마인가요?"}
steps:
  - tool: check_shortfall
    args: {product: "{product}", quantity: "{quantity}"}
  - tool: check_lead_times
    when: "${step1.result.is_short}"
    args: {product: "{product}"}
