description: Show how much of a product is in stock, or of every product.
understood:
  en: "Show the stock[ of {product}]"
  ko: "[{product} ]재고 조회"
examples:
  en:
    - "{product} stock"
    - "Show the stock"
    - "How much {product} is in stock?"
    - "How much {product} do we have left?"
    - "Check the stock level of {product}"
    - "Do we have {product} in stock?"
  ko:
    - "{product} 재고"
    - "재고 현황 보여줘"
    - "{product} 재고 얼마나 있어?"
    - "{product} 얼마나 남았어?"
    - "{product} 재고 수량 확인해줘"
slots:
  product: {type: product}
steps:
  - tool: check_stock
    args: {product: "{product}"}
