description: Record the price that a supplier has quoted.
understood:
  en: "Record that {supplier} quotes {price} for {product}, at {quantity}[, {terms}][, lead time {lead}]"
  ko: "{supplier}의 {product} {quantity} 견적 단가 {price} 기록[, {terms}][, 리드타임 {lead}]"
examples:
  en:
    - "{supplier} quoted {price} for {quantity} of {product}"
    - "Record a quote from {supplier}: {quantity} of {product} at {price}"
    - "Log {supplier}'s quote of {quantity} of {product} at {price} {terms}, lead time {lead}"
    - "Enter {supplier}'s unit price of {price} for {quantity} of {product}"
  ko:
    - "{supplier} 견적 {product} {quantity} 단가 {price} 등록해줘"
    - "{supplier}에서 {product} {quantity} {price}에 견적 왔어"
    - "{supplier} {product} {quantity} {price} {terms} 리드타임 {lead} 견적 기록해줘"
    - "{supplier}의 {product} {quantity} 견적 {price} 입력"
slots:
  supplier:
    type: partner
    where: {is_supplier: true}
    ask: {en: "Which supplier?", ko: "어느 공급사인가요?"}
  product:
    type: product
    ask: {en: "Which product?", ko: "어느 품목인가요?"}
  quantity:
    type: quantity
    ask: {en: "How much?", ko: "수량은 얼마인가요?"}
  price:
    type: money
    ask: {en: "At what unit price?", ko: "단가는 얼마인가요?"}
  terms: {type: incoterm}
  lead: {type: days}
steps:
  - tool: record_supplier_quote
    args:
      supplier: "{supplier}"
      lines: [{product: "{product}", quantity: "{quantity}", unit_price: "{price}"}]
      currency: "{price.currency}"
      incoterm: "{terms}"
      incoterm_place: "{terms.place}"
      lead_time_days: "{lead}"
gives: {supplierquote: "${step1.result.id}"}
