description: Draft a revision of a quote with other quantities, prices or terms. Nothing is sent.
understood:
  en: "Revise {quote}[, {product}][, {quantity}][, at {price}][, {discount} off][, {incoterm}][, {payment}]"
  ko: "견적 {quote} 수정[, {product}][, {quantity}][, 단가 {price}][, {discount} 할인][, {incoterm}][, {payment}]"
examples:
  en:
    - "Revise quote {quote} to {quantity}"
    - "Change the price on quote {quote} to {price}"
    - "Change the quantity of {product} on {quote} to {quantity}"
    - "Amend quote {quote} with a {discount} discount"
    - "Change the terms of quote {quote} to {incoterm}, {payment}"
  ko:
    - "견적 {quote} 수량을 {quantity}으로 수정해줘"
    - "{quote} 견적 단가 {price}로 바꿔줘"
    - "견적 {quote} {discount} 할인으로 고쳐줘"
    - "견적 {quote} 조건을 {incoterm} {payment}로 변경해줘"
slots:
  quote:
    type: quote
    where: {status__in: [draft, sent, answered, declined]}
    ask: {en: "Which quote?", ko: "어느 견적을 수정할까요?"}
  product: {type: product}
  quantity: {type: quantity}
  price: {type: money}
  discount: {type: percent}
  incoterm: {type: incoterm}
  payment: {type: payment_terms}
needs_one_of: [quantity, price, discount, incoterm, payment]
steps:
  - tool: revise_quote
    args:
      quote: "{quote}"
      changes:
        product: "{product}"
        quantity: "{quantity}"
        unit_price: "{price}"
        currency: "{price.currency}"
        discount: "{discount}"
        incoterm: "{incoterm}"
        incoterm_place: "{incoterm.place}"
        payment_terms: "{payment}"
gives: {quote: "${step1.result.id}"}
