description: Price the freight for a planned shipment.
understood:
  en: "Estimate the freight for {shipment}"
  ko: "{shipment} 운임 추정"
examples:
  en:
    - "Freight for {shipment}"
    - "Estimate the freight cost of shipment {shipment}"
    - "How much is the freight for {shipment}?"
    - "Calculate the shipping cost of {shipment}"
  ko:
    - "{shipment} 운임"
    - "{shipment} 운임 계산해줘"
    - "{shipment} 운송비 얼마야?"
    - "출고 {shipment} 물류비 산출해줘"
slots:
  shipment:
    type: shipment
    ask: {en: "Which shipment?", ko: "어느 출고 건인가요?"}
steps:
  - tool: estimate_cost
    args: {shipment: "{shipment}"}
