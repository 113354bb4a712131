description: List the documents that a shipment needs for customs, and which are missing.
understood:
  en: "Check the documents of {shipment}"
  ko: "{shipment} 통관 서류 확인"
examples:
  en:
    - "Document checklist for {shipment}"
    - "Which documents are missing for {shipment}?"
    - "Check the customs documents of {shipment}"
    - "What documents does {shipment} need for export?"
  ko:
    - "{shipment} 서류 체크리스트"
    - "{shipment} 통관 서류 확인해줘"
    - "{shipment}에 빠진 서류 알려줘"
    - "{shipment} 수출에 필요한 서류 보여줘"
slots:
  shipment:
    type: shipment
    ask: {en: "Which shipment?", ko: "어느 선적 건인가요?"}
steps:
  - tool: check_documents
    args: {shipment: "{shipment}"}
