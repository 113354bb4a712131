description: Record that equipment has been repaired.
understood:
  en: "Mark repair {repair} as done"
  ko: "수리 {repair} 완료 처리"
examples:
  en:
    - "Complete {repair}"
    - "Repair {repair} is finished"
    - "Mark the {repair} repair as done"
    - "The repair of {repair} is complete"
  ko:
    - "{repair} 완료 처리해줘"
    - "{repair} 수리 완료"
    - "{repair} 수리 끝났어"
    - "수리 {repair} 완료로 기록해줘"
slots:
  repair:
    type: repair
    where: {status: open}
    ask: {en: "Which repair?", ko: "어느 수리 건인가요?"}
steps:
  - tool: complete_repair
    args: {repair: "{repair}"}
