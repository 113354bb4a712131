description: Record a customer's enquiry about a product.
understood:
  en: "Record an enquiry from {customer} about {product}[, {quantity}]"
  ko: "{customer}의 {product} [{quantity} ]문의 등록"
examples:
  en:
    - "Record an enquiry from {customer} for {quantity} of {product}"
    - "{customer} enquired about {product}"
    - "We received a new enquiry from {customer} about {product}"
  ko:
    - "{customer} {product} {quantity} 문의 등록해줘"
    - "{customer}에서 {product} {quantity} 문의 들어왔어"
    - "{customer} {product} 견적 문의 접수해줘"
slots:
  customer:
    type: partner
    where: {is_customer: true}
    ask: {en: "Who asked?", ko: "어느 고객의 문의인가요?"}
  product:
    type: product
    ask: {en: "Which product?", ko: "어느 품목인가요?"}
  quantity: {type: quantity}
steps:
  - tool: record_enquiry
    args: {partner: "{customer}", product: "{product}", quantity: "{quantity}"}
gives: {enquiry: "${step1.result.id}"}
