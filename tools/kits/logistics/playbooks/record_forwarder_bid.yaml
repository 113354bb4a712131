description: Record what a forwarder has offered for a shipment.
understood:
  en: "Record a bid of {amount} from {forwarder} for {shipment}[, {days} in transit]"
  ko: "{shipment}에 대한 {forwarder}의 입찰가 {amount} 기록[, 운송 {days}]"
examples:
  en:
    - "{forwarder} bid {amount} for {shipment}"
    - "Record a bid of {amount} from {forwarder} for {shipment}"
    - "Log {forwarder}'s freight quote of {amount} for {shipment}, transit time {days}"
    - "{forwarder} quoted {amount} for shipment {shipment}"
  ko:
    - "{shipment} {forwarder} 입찰가 {amount} 등록해줘"
    - "{forwarder}에서 {shipment} 운임 견적 {amount} 왔어"
    - "{shipment} {forwarder} 입찰 {amount} 운송 기간 {days} 기록"
    - "{forwarder} {shipment} 운임 {amount} 입력해줘"
slots:
  shipment:
    type: shipment
    where: {status__in: [planned]}
    ask: {en: "Which shipment?", ko: "어느 출고 건인가요?"}
  forwarder:
    type: partner
    where: {is_forwarder: true}
    ask: {en: "Which forwarder?", ko: "어느 포워더인가요?"}
  amount:
    type: money
    ask: {en: "What is the amount?", ko: "금액은 얼마인가요?"}
  days: {type: days}
steps:
  - tool: record_forwarder_bid
    args:
      shipment: "{shipment}"
      forwarder: "{forwarder}"
      amount: "{amount}"
      currency: "{amount.currency}"
      transit_days: "{days}"
