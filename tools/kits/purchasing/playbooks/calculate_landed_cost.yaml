description: Add freight, insurance and duty to a purchase price.
understood:
  en: "Landed cost of {quantity} of {product}[ from {supplier}][ at {price}][ {terms}][, freight {freight}][, insurance {insurance}]"
  ko: "{product} {quantity} 수입 원가 계산[, {supplier}][, 단가 {price}][, {terms}][, 운임 {freight}][, 보험료 {insurance}]"
examples:
  en:
    - "Landed cost of {quantity} of {product}"
    - "Calculate the landed cost of {quantity} of {product} from {supplier}"
    - "What is the landed cost for {quantity} of {product} at {price} {terms}?"
    - "Work out the landed cost of {quantity} of {product} at {price} with freight {freight} and insurance {insurance}"
  ko:
    - "{product} {quantity} 수입 원가"
    - "{supplier} {product} {quantity} 랜디드 코스트 계산해줘"
    - "{product} {quantity} 단가 {price} {terms} 수입 원가 얼마야?"
    - "{product} {quantity} 단가 {price} 운임 {freight} 보험료 {insurance} 수입 원가 계산해줘"
slots:
  product:
    type: product
    ask: {en: "Which product?", ko: "어느 품목인가요?"}
  quantity:
    type: quantity
    ask: {en: "How much?", ko: "수량은 얼마인가요?"}
  supplier: {type: partner, where: {is_supplier: true}}
  price: {type: money}
  terms: {type: incoterm}
  freight: {type: money}
  insurance: {type: money}
steps:
  - tool: calculate_landed_cost
    args:
      product: "{product}"
      quantity: "{quantity}"
      supplier: "{supplier}"
      unit_price: "{price}"
      currency: "{price.currency}"
      incoterm: "{terms}"
      freight: {amount: "{freight}", currency: "{freight.currency}"}
      insurance: {amount: "{insurance}", currency: "{insurance.currency}"}
