description: Set one product's list price, or its price at one store.
understood:
  en: "Set the price of {product} to {price}[ at {store}]"
  ko: "[{store} ]{product} 가격을 {price}(으)로 변경"
examples:
  en:
    - "Set the price of {product} to {price}"
    - "Change the list price of {product} to {price}"
    - "Change the price of {product} at the {store} store to {price}"
  ko:
    - "{product} 가격 {price}로 바꿔줘"
    - "{product} 정가를 {price}로 변경해줘"
    - "{store} 매장 {product} 단가 {price}로 수정해줘"
slots:
  product:
    type: product
    ask: {en: "Which product?", ko: "어느 품목인가요?"}
  price:
    type: money
    ask: {en: "What is the new price?", ko: "새 가격은 얼마인가요?"}
  store: {type: store}
steps:
  - tool: change_prices
    args: {product: "{product}", store: "{store}", unit_price: "{price}", currency: "{price.currency}"}
