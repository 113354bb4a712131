description: Book a forwarder for a shipment at the price that it bid.
understood:
  en: "Book {forwarder} for {shipment}"
  ko: "{shipment} 운송을 {forwarder}에 예약"
examples:
  en:
    - "Book {forwarder} for {shipment}"
    - "Choose {forwarder} as the forwarder for {shipment}"
    - "Accept {forwarder}'s bid for {shipment}"
    - "Award shipment {shipment} to {forwarder}"
  ko:
    - "{shipment} {forwarder}로 부킹해줘"
    - "{shipment} 포워더 {forwarder}로 선정해줘"
    - "{shipment} {forwarder} 입찰 수락해줘"
    - "{shipment}는 {forwarder}로 확정해줘"
slots:
  shipment:
    type: shipment
    where: {status__in: [planned]}
    ask: {en: "Which shipment?", ko: "어느 출고 건인가요?"}
  forwarder:
    type: partner
    where: {is_forwarder: true}
    ask: {en: "Which forwarder?", ko: "어느 포워더인가요?"}
steps:
  - tool: choose_forwarder
    args: {shipment: "{shipment}", forwarder: "{forwarder}"}
