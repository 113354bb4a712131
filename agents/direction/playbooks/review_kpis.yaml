description: Review the KPIs, give work to departments that are behind, and write the brief.
understood:
  en: "Review the KPIs and write the brief"
  ko: "KPI 점검 후 브리핑 작성"
examples:
  en:
    - "Review the KPIs"
    - "Run the KPI review"
    - "Write the KPI brief"
  ko:
    - "KPI 점검해줘"
    - "KPI 리뷰해줘"
    - "KPI 브리핑 작성해줘"
steps:
  - tool: review_kpis
  - tool: change_routine
    for_each: "${step1.result.routine_changes}"
    args:
      routine: "${item.routine}"
      schedule: "${item.schedule}"
      is_active: "${item.is_active}"
      reason: "${item.reason}"
  - tool: move_budget
    for_each: "${step1.result.budget_moves}"
    args: {source: "${item.source}", target: "${item.target}", amount: "${item.amount}"}
