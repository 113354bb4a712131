description: Ask every known supplier of a product for its price.
understood:
  en: "Ask the suppliers of {product} to quote for {quantity}"
  ko: "{product} 공급사들에 {quantity} 견적 요청"
examples:
  en:
    - "Ask our suppliers for quotes on {quantity} of {product}"
    - "Request quotes from all suppliers for {quantity} of {product}"
    - "Send an RFQ for {quantity} of {product}"
    - "Get supplier quotes for {quantity} of {product}"
  ko:
    - "공급사들에 {product} {quantity} 견적 요청해줘"
    - "모든 공급업체에 {product} {quantity} 견적 의뢰"
    - "{product} {quantity} 공급처 견적 받아줘"
    - "{product} {quantity} RFQ 보내줘"
slots:
  product:
    type: product
    ask: {en: "Which product?", ko: "어느 품목인가요?"}
  quantity:
    type: quantity
    ask: {en: "How much?", ko: "수량은 얼마인가요?"}
steps:
  - tool: find_suppliers
    args: {product: "{product}"}
  - tool: request_supplier_quote
    for_each: "${step1.result}"
    args: {supplier: "${item.id}", lines: [{product: "{product}", quantity: "{quantity}"}]}
