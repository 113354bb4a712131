description: Mail one supplier a request for its price.
understood:
  en: "Ask {supplier} to quote for {lines}[, needed by {due}]"
  ko: "{supplier}에 {lines} 견적 요청[, 필요일 {due}]"
examples:
  en:
    - "Ask {supplier} for a quote on {lines}"
    - "Request a quote from {supplier} for {lines}"
    - "Send {supplier} an RFQ for {lines}, needed by {due}"
    - "Ask {supplier} for their price for {lines}"
    - "Get a quote from {supplier} for {lines}"
    - "Get a price from {supplier} for {lines}"
  ko:
    - "{supplier}에 {lines} 견적 요청해줘"
    - "{supplier} {lines} 견적 요청"
    - "{supplier}한테 {lines} 견적 받아줘"
    - "{supplier}에 {lines} {due}까지 필요하다고 견적 의뢰 보내줘"
    - "{supplier}에 {lines} 단가 문의해줘"
slots:
  supplier:
    type: partner
    where: {is_supplier: true}
    ask: {en: "Which supplier?", ko: "어느 공급사인가요?"}
  lines:
    type: lines
    ask: {en: "What, and how much?", ko: "어떤 품목을 얼마나요?"}
  due: {type: date}
steps:
  - tool: request_supplier_quote
    args: {supplier: "{supplier}", lines: "{lines}", needed_by: "{due}"}
