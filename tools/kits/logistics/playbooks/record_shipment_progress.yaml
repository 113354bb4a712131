description: Record news of a shipment that is on its way.
understood:
  en: "Record “{news}” for {shipment}"
  ko: "{shipment}에 “{news}” 기록"
examples:
  en:
    - "Record progress for {shipment}: {news}"
    - "Update the status of {shipment}: {news}"
    - "Log tracking for shipment {shipment}: {news}"
    - "Update tracking of {shipment}: {news}"
  ko:
    - "{shipment} 진행 상황 기록: {news}"
    - "{shipment} 상태 업데이트: {news}"
    - "{shipment} 추적 기록: {news}"
    - "화물 {shipment} 상황 입력: {news}"
slots:
  shipment:
    type: shipment
    where: {status__in: [dispatched]}
    ask: {en: "Which shipment?", ko: "어느 출고 건인가요?"}
  news:
    type: text
    sample: {en: left the terminal, ko: 터미널 반출}
    ask: {en: "What has happened?", ko: "어떤 소식인가요?"}
steps:
  - tool: record_shipment_progress
    args: {shipment: "{shipment}", description: "{news}"}
