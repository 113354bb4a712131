description: Schedule staff training at a store.
understood:
  en: "Schedule “{topic}” training at {store} on {day}"
  ko: "{day} {store} “{topic}” 교육 예약"
examples:
  en:
    - "Schedule training in {topic} at {store} on {day}"
    - "Book staff training about {topic} at {store} on {day}"
    - "Set up training at {store} on {day}: {topic}"
    - "Plan a training session on {topic} at {store} for {day}"
  ko:
    - "{store} {day}에 {topic} 교육 잡아줘"
    - "{day}에 {store} 직원 {topic} 교육 예약해줘"
    - "{store} {day} 교육 등록: {topic}"
    - "{store}에서 {day}에 {topic} 교육 일정 잡아줘"
slots:
  store:
    type: store
    ask: {en: "At which store?", ko: "어느 매장인가요?"}
  topic:
    type: text
    sample: {en: hygiene, ko: 위생}
    ask: {en: "On what topic?", ko: "어떤 교육인가요?"}
  day:
    type: date
    ask: {en: "On which day?", ko: "언제 할까요?"}
steps:
  - tool: schedule_training
    args: {store: "{store}", topic: "{topic}", day: "{day}"}
gives: {training: "${step1.result.id}"}
