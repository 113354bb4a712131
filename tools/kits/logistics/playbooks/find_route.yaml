description: List the routes between two ports.
understood:
  en: "Find routes from {origin} to {destination}[ by {mode}]"
  ko: "{origin}에서 {destination}까지[ {mode}] 경로 조회"
examples:
  en:
    - "Route from {origin} to {destination}"
    - "Find the fastest route from {origin} to {destination} by {mode}"
    - "Transit time from {origin} to {destination}"
    - "How long does shipping take from {origin} to {destination}?"
  ko:
    - "{origin}에서 {destination}까지 경로 찾아줘"
    - "{origin}에서 {destination} 가는 제일 빠른 {mode} 노선"
    - "{origin}에서 {destination}까지 운송 기간 알려줘"
    - "{origin}에서 {destination}까지 운송 얼마나 걸려?"
slots:
  origin:
    type: port
    ask: {en: "From which port?", ko: "출발항은 어디인가요?"}
  destination:
    type: port
    ask: {en: "To which port?", ko: "도착항은 어디인가요?"}
  mode:
    type: choice
    options: {sea: [sea, ocean, 해상, 배편], air: [air, 항공], road: [road, truck, 육상, 트럭]}
steps:
  - tool: find_route
    args: {origin: "{origin}", destination: "{destination}", mode: "{mode}"}
