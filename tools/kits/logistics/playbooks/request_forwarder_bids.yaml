description: Ask one forwarder, or all of them, to bid for a shipment.
understood:
  en: "Ask for bids for {shipment}[ from {forwarder}]"
  ko: "{shipment} 운임 입찰 요청[, {forwarder}]"
examples:
  en:
    - "Request bids for {shipment}"
    - "Ask the forwarders to bid for shipment {shipment}"
    - "Get freight quotes from forwarders for {shipment}"
    - "Ask {forwarder} for a freight quote for {shipment}"
  ko:
    - "{shipment} 입찰 요청해줘"
    - "{shipment} 포워더 비딩 받아줘"
    - "포워더들에 {shipment} 운임 견적 요청해줘"
    - "{forwarder}에 {shipment} 운임 견적 의뢰해줘"
slots:
  shipment:
    type: shipment
    where: {status__in: [planned]}
    ask: {en: "Which shipment?", ko: "어느 출고 건인가요?"}
  forwarder: {type: partner, where: {is_forwarder: true}}
steps:
  - tool: forwarder_record
    args: {forwarder: "{forwarder}"}
  - tool: request_forwarder_bid
    for_each: "${step1.result}"
    args: {shipment: "{shipment}", forwarder: "${item.id}"}
