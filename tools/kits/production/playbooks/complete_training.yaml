description: Record that a training session was held.
understood:
  en: "Mark training {training} as done"
  ko: "교육 {training} 완료 처리"
examples:
  en:
    - "Complete {training}"
    - "Training {training} is finished"
    - "Mark the {training} training as done"
    - "The training session {training} is complete"
  ko:
    - "{training} 완료 처리해줘"
    - "{training} 교육 완료"
    - "{training} 교육 끝났어"
    - "교육 {training} 완료로 기록해줘"
slots:
  training:
    type: training
    where: {status: open}
    ask: {en: "Which session?", ko: "어느 교육인가요?"}
steps:
  - tool: complete_training
    args: {training: "{training}"}
