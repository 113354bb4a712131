description: Put a chosen HS code on a product.
understood:
  en: "Classify {product} as {code}"
  ko: "{product} HS 코드를 {code}(으)로 등록"
examples:
  en:
    - "Classify {product} as {code}"
    - "Set the HS code of {product} to {code}"
    - "Record HS code {code} for {product}"
    - "Classify {product} under HS code {code}"
  ko:
    - "{product} {code}로 분류해줘"
    - "{product} HS 코드를 {code}로 변경해줘"
    - "{product} HS 코드 {code} 등록해줘"
    - "{product} 세번을 {code}로 설정해줘"
slots:
  product:
    type: product
    ask: {en: "Which product?", ko: "어느 품목인가요?"}
  code:
    type: code
    pattern: '\d{4}\.?\d{2}(?:[.-]?\d{2}){0,3}'
    sample: "3920.99"
    ask: {en: "Which HS code?", ko: "HS 코드가 무엇인가요?"}
steps:
  - tool: set_hs_code
    args: {product: "{product}", code: "{code}"}
