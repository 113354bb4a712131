description: Check an uploaded bill of lading against the shipment, its order and its invoice.
understood:
  en: "Check the bill of lading in {file}[ against {shipment}]"
  ko: "선하증권 {file} 검증[, 선적 {shipment}]"
examples:
  en:
    - "Check the B/L {file}"
    - "Validate the bill of lading {file} for {shipment}"
    - "Verify the B/L {file} against {shipment}"
    - "Check the B/L {file} against the invoice and the order"
  ko:
    - "B/L {file} 검증해줘"
    - "{shipment} 선하증권 {file} 확인해줘"
    - "선하증권 {file} {shipment}와 대조해줘"
    - "B/L {file} 인보이스와 대조해줘"
slots:
  file:
    type: upload
    sample: bl.pdf
    ask: {en: "Which file holds the bill of lading?", ko: "어느 파일이 선하증권인가요?"}
  shipment: {type: shipment}
steps:
  - tool: validate_bl
    args: {upload: "{file}", shipment: "{shipment}"}
