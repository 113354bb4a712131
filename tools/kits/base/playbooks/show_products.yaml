description: The catalogue, or one product's list price.
understood:
  en: "Show the list prices[ of {product}]"
  ko: "[{product} ]정가 조회"
examples:
  en: ["List all products", "Show the list price of our products", "What is the price of {product}?"]
  ko: ["제품 목록 보여줘", "전체 상품 정가 알려줘", "{product} 가격 얼마야?"]
slots:
  product: {type: product}
steps:
  - tool: search_products
    args: {query: "{product.name}"}
