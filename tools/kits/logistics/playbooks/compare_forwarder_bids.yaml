description: Compare the bids for a shipment.
understood:
  en: "Compare the bids for {shipment}"
  ko: "{shipment} 입찰 비교"
examples:
  en:
    - "Compare the bids for {shipment}"
    - "Show bids for shipment {shipment}"
    - "Which forwarder is cheapest for {shipment}?"
    - "Compare the forwarders' quotes for {shipment}"
  ko:
    - "{shipment} 입찰 비교해줘"
    - "{shipment} 입찰 현황 보여줘"
    - "{shipment} 제일 싼 포워더 어디야?"
    - "{shipment} 포워더 견적 비교"
slots:
  shipment:
    type: shipment
    ask: {en: "Which shipment?", ko: "어느 출고 건인가요?"}
steps:
  - tool: compare_forwarder_bids
    args: {shipment: "{shipment}"}
