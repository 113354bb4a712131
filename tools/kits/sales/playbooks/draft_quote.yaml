description: Draft a quote for named products, without sending it.
understood:
  en: "Draft a quote for {customer}: {lines}[, {incoterm}][, {payment}][, {discount} off]"
  ko: "{customer} 견적 초안 작성: {lines}[, {incoterm}][, {payment}][, {discount} 할인]"
examples:
  en:
    - "Draft a quote for {customer} for {lines}"
    - "Prepare a quote of {lines} for {customer}, {incoterm}, {payment}"
    - "Write up a new quote for {customer}: {lines} with a {discount} discount"
  ko:
    - "{customer} {lines} 견적서 작성해줘"
    - "{customer}에 {lines} 견적 초안 만들어줘"
    - "{customer} {lines} {incoterm} {payment} 조건으로 견적서 준비해줘"
slots:
  customer:
    type: partner
    where: {is_customer: true}
    ask: {en: "Who is the quote for?", ko: "어느 고객의 견적인가요?"}
  lines:
    type: lines
    ask: {en: "What, and how much?", ko: "어떤 품목을 얼마나 견적할까요?"}
  incoterm: {type: incoterm, remember: any}
  payment: {type: payment_terms, remember: any}
  discount: {type: percent, remember: partner}
  currency: {type: currency}
steps:
  - tool: draft_quote
    args:
      partner: "{customer}"
      lines: "{lines}"
      incoterm: "{incoterm}"
      incoterm_place: "{incoterm.place}"
      payment_terms: "{payment}"
      discount: "{discount}"
      currency: "{currency}"
gives: {quote: "${step1.result.id}"}
