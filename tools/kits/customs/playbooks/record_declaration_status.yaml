description: Record that a customs declaration was filed, inspected or cleared.
understood:
  en: "Mark declaration {declaration} as {status}"
  ko: "신고서 {declaration} 상태를 {status}(으)로 기록"
examples:
  en:
    - "Mark {declaration} as {status}"
    - "Mark declaration {declaration} as {status}"
    - "Record declaration {declaration} as {status}"
    - "Set the status of declaration {declaration} to {status}"
  ko:
    - "{declaration} {status} 처리해줘"
    - "신고서 {declaration} {status}로 표시해줘"
    - "신고서 {declaration} {status}로 기록해줘"
    - "신고서 {declaration} 상태를 {status}로 변경해줘"
slots:
  declaration:
    type: declaration
    sample: CD-00001
    ask: {en: "Which declaration?", ko: "어느 신고서인가요?"}
  status:
    type: choice
    options:
      filed: [filed, submitted, lodged, 접수, 제출]
      inspection: [inspection, inspected, 검사]
      cleared: [cleared, 수리, 통관 완료]
    ask: {en: "Was it filed, inspected or cleared?", ko: "접수, 검사, 수리 중 어느 상태인가요?"}
steps:
  - tool: update_declaration
    args: {declaration: "{declaration}", status: "{status}"}
