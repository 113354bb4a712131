description: Price the freight for a weight or for containers between two ports.
understood:
  en: "Estimate freight from {origin} to {destination}[ for {weight}][, {count} ×][ {size}][ by {mode}]"
  ko: "{origin}에서 {destination}까지[ {weight}][ {size}][ {count}대][ {mode}] 운임 추정"
examples:
  en:
    - "Freight from {origin} to {destination}"
    - "Estimate the freight cost for {weight} from {origin} to {destination} by {mode}"
    - "How much does it cost to ship {weight} from {origin} to {destination}?"
    - "Freight rate for {count} {size} containers from {origin} to {destination}"
  ko:
    - "{origin}에서 {destination}까지 운임"
    - "{origin}에서 {destination}까지 {weight} {mode} 운임 계산해줘"
    - "{origin}에서 {destination}으로 {weight} 운송비 얼마야?"
    - "{origin}에서 {destination}까지 {size} 컨테이너 {count}대 운임 알려줘"
slots:
  origin:
    type: port
    ask: {en: "From which port?", ko: "출발항은 어디인가요?"}
  destination:
    type: port
    ask: {en: "To which port?", ko: "도착항은 어디인가요?"}
  weight: {type: quantity}
  mode:
    type: choice
    options: {sea: [sea, ocean, 해상, 배편], air: [air, 항공], road: [road, truck, 육상, 트럭]}
  count: {type: number}
  size:
    type: choice
    options:
      20ft: [20ft, 20 ft, 20-foot, 20gp, 20피트]
      40ft: [40ft, 40 ft, 40-foot, 40gp, 40피트]
      40hc: [40hc, 40hq, high cube, 하이큐브]
steps:
  - tool: estimate_cost
    args:
      origin: "{origin}"
      destination: "{destination}"
      mode: "{mode}"
      weight_kg: "{weight}"
      weight_unit: "{weight.unit}"
      containers: "{count}"
      container_size: "{size}"
