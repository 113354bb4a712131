description: Set a shipment's ports, container or promised arrival.
understood:
  en: "Update {shipment}[, from {origin}][, to {destination}][, container {container}][, arriving by {due}]"
  ko: "{shipment} 수정[, {origin} 출발][, {destination} 도착][, 컨테이너 {container}][, 도착 기한 {due}]"
examples:
  en:
    - "Set the route of {shipment} from {origin} to {destination}"
    - "Set the container of {shipment} to {container}"
    - "Change the arrival of shipment {shipment} to {due}"
    - "Record container {container} for {shipment}"
  ko:
    - "{shipment} 경로 {origin}에서 {destination}으로 설정해줘"
    - "{shipment} 컨테이너 {container}로 수정해줘"
    - "{shipment} 도착 {due}로 변경해줘"
    - "{shipment}에 컨테이너 {container} 등록해줘"
slots:
  shipment:
    type: shipment
    where: {status__in: [planned, dispatched]}
    ask: {en: "Which shipment?", ko: "어느 출고 건인가요?"}
  origin: {type: port}
  destination: {type: port}
  container: {type: code, pattern: '[A-Za-z]{4}[0-9]{7}', sample: CSQU3054383}
  due: {type: date}
steps:
  - tool: update_do
    args:
      shipment: "{shipment}"
      origin: "{origin}"
      destination: "{destination}"
      containers: "{container}"
      promised_on: "{due}"
needs_one_of: [origin, destination, container, due]
