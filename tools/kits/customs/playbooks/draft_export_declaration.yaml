description: Draft a shipment's export declaration, and list the documents still missing.
understood:
  en: "Draft the export declaration of {shipment}"
  ko: "{shipment} 수출 신고서 초안 작성"
examples:
  en:
    - "Draft a declaration for {shipment}"
    - "Prepare the export declaration for {shipment}"
    - "Create the customs declaration of {shipment}"
    - "Prepare customs clearance for {shipment}"
  ko:
    - "{shipment} 신고서 작성해줘"
    - "{shipment} 수출 신고서 초안 만들어줘"
    - "{shipment} 통관 신고서 준비해줘"
    - "{shipment} 통관 준비해줘"
slots:
  shipment:
    type: shipment
    ask: {en: "Which shipment?", ko: "어느 선적 건인가요?"}
steps:
  - tool: draft_declaration
    args: {shipment: "{shipment}"}
  - tool: check_documents
    args: {shipment: "{shipment}"}
gives: {declaration: "${step1.result.id}"}
