description: Raise the selling prices of a product, a store or a whole brand by a percentage.
understood:
  en: "Raise prices by {percent}[ for {product}][ at {store}][ across {brand}]"
  ko: "[{brand} ][{store} ][{product} ]가격 {percent} 인상"
examples:
  en:
    - "Raise the prices at {store} by {percent}"
    - "Increase all {brand} prices by {percent}"
    - "Raise the price of {product} by {percent}"
    - "Increase the prices of all products in the whole {brand} brand by {percent}"
    - "Raise all product prices at the {store} store by {percent}"
  ko:
    - "{store} 가격 {percent} 올려줘"
    - "{brand} 브랜드 전체 상품 가격 {percent} 인상해줘"
    - "{product} 단가 {percent} 인상"
    - "{store} 매장 모든 제품 가격을 {percent} 인상해줘"
slots:
  percent:
    type: percent
    ask: {en: "By how many percent?", ko: "몇 퍼센트 올릴까요?"}
  store: {type: store}
  brand: {type: brand}
  product: {type: product}
needs_one_of: [store, brand, product]
steps:
  - tool: change_prices
    args: {store: "{store}", brand: "{brand}", product: "{product}", percent: "{percent.points}"}
