description: Show customs declarations and their status, for one shipment or for all.
understood:
  en: "Customs status[ of {shipment}]"
  ko: "[{shipment} ]통관 상태 조회"
examples:
  en:
    - "Customs status"
    - "Show the customs declarations"
    - "What is the customs status of {shipment}?"
    - "Has {shipment} cleared customs?"
  ko:
    - "통관 현황"
    - "수출 신고 내역 보여줘"
    - "{shipment} 통관 상태 알려줘"
    - "{shipment} 통관 진행 상황 확인해줘"
slots:
  shipment: {type: shipment}
steps:
  - tool: search_declarations
    args: {shipment: "{shipment}"}
