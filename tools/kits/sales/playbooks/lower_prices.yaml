description: Lower the selling prices of a product, a store or a whole brand by a percentage.
understood:
  en: "Lower prices by {percent}[ for {product}][ at {store}][ across {brand}]"
  ko: "[{brand} ][{store} ][{product} ]가격 {percent} 인하"
examples:
  en:
    - "Lower the prices at {store} by {percent}"
    - "Cut all {brand} prices by {percent}"
    - "Reduce the price of {product} by {percent}"
    - "Lower the prices of all products in the whole {brand} brand by {percent}"
    - "Cut all product prices at the {store} store by {percent}"
  ko:
    - "{store} 가격 {percent} 내려줘"
    - "{brand} 브랜드 전체 상품 가격 {percent} 인하해줘"
    - "{product} 단가 {percent} 인하"
    - "{store} 매장 모든 제품 가격을 {percent} 낮춰줘"
slots:
  percent:
    type: percent
    ask: {en: "By how many percent?", ko: "몇 퍼센트 내릴까요?"}
  store: {type: store}
  brand: {type: brand}
  product: {type: product}
needs_one_of: [store, brand, product]
steps:
  - tool: change_prices
    args: {store: "{store}", brand: "{brand}", product: "{product}", percent: "-{percent.points}"}
