description: List the stores' open repairs.
understood:
  en: "Show open repairs[ at {store}]"
  ko: "[{store} ]수리 현황 조회"
examples:
  en:
    - "Show repairs"
    - "Open repairs at {store}"
    - "Which equipment is broken?"
    - "Show the repair status for {store}"
  ko:
    - "수리 현황 보여줘"
    - "{store} 수리 목록"
    - "고장난 장비 알려줘"
    - "{store} 장비 수리 상태 확인해줘"
slots:
  store: {type: store}
steps:
  - tool: search_store_jobs
    args: {kind: repair, store: "{store}"}
