description: The prices at which a product was sold, and their average.
understood:
  en: "Show the selling prices of {product}[ to {customer}][, {period}]"
  ko: "[{customer} ]{product} 판매 단가 이력[, {period}]"
examples:
  en:
    - "Price history of {product}"
    - "At what price did we last sell {product} to {customer}?"
    - "What is the average price of {product} in {customer}'s last {limit} orders?"
    - "Show the selling price history of {product} for {period}"
    - "What has {customer} paid for {product} before?"
  ko:
    - "{product} 단가 이력 보여줘"
    - "{customer}에 {product} 지난번 판매 단가 얼마였어?"
    - "{customer} {product} 최근 주문 평균 단가 알려줘"
slots:
  product:
    type: product
    ask: {en: "Which product?", ko: "어느 품목인가요?"}
  customer: {type: partner, where: {is_customer: true}}
  period: {type: period}
  limit: {type: number}
steps:
  - tool: price_history
    args:
      product: "{product}"
      partner: "{customer}"
      date_from: "{period.start}"
      date_to: "{period.end}"
      limit: "{limit}"
