description: Send a robot to pick up a load at one place and drop it at another.
understood:
  en: "Send {robot} to carry a load from {source} to {target}"
  ko: "{robot}: {source}에서 {target}까지 화물 운반"
examples:
  en:
    - "Send {robot} from {source} to {target}"
    - "Have {robot} move the pallet from {source} to {target}"
    - "Dispatch {robot} to carry the load from {source} to {target}"
    - "Move the goods from {source} to {target} with {robot}"
  ko:
    - "{robot} {source}에서 {target}로 보내줘"
    - "{robot}으로 {source}에서 {target}까지 팔레트 옮겨줘"
    - "{robot} {source}에서 {target}까지 화물 운반해줘"
    - "{source}에서 {target}로 짐 옮기게 {robot} 보내줘"
slots:
  robot:
    type: employee
    where: {kind: robot}
    ask: {en: "Which robot?", ko: "어느 로봇을 보낼까요?"}
  source:
    type: text
    sample: rack-3
    ask: {en: "Where should it pick up?", ko: "어디에서 실을까요?"}
  target:
    type: text
    sample: dock-1
    ask: {en: "Where should it drop the load?", ko: "어디에 내릴까요?"}
steps:
  - tool: dispatch_robot
    args:
      robot: "{robot}"
      title: {en: "Carry a load from {source} to {target}", ko: "{source}에서 {target}까지 화물 운반"}
      route: [{node: "{source}", action: pick}, {node: "{target}", action: drop}]
