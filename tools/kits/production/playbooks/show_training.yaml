description: List the stores' coming training sessions.
understood:
  en: "Show scheduled training[ at {store}]"
  ko: "[{store} ]교육 일정 조회"
examples:
  en:
    - "Show training sessions"
    - "Show the training at {store}"
    - "List staff training"
    - "Show the training schedule for {store}"
  ko:
    - "교육 현황 보여줘"
    - "{store} 교육 목록"
    - "직원 교육 일정 알려줘"
    - "{store} 교육 일정 확인해줘"
slots:
  store: {type: store}
steps:
  - tool: search_store_jobs
    args: {kind: training, store: "{store}"}
