description: Cancel a work order.
understood:
  en: "Cancel work order {work_order}"
  ko: "작업지시 {work_order} 취소"
examples:
  en:
    - "Cancel {work_order}"
    - "Cancel work order {work_order}"
    - "Call off the production of {work_order}"
    - "Withdraw the work order {work_order}"
  ko:
    - "{work_order} 취소해줘"
    - "작업지시 {work_order} 취소"
    - "{work_order} 생산 취소해줘"
    - "{work_order} 작업지시 철회해줘"
slots:
  work_order:
    type: workorder
    where: {status__in: [planned, assigned]}
    ask: {en: "Which work order?", ko: "어느 작업지시인가요?"}
steps:
  - tool: cancel_work_order
    args: {work_order: "{work_order}"}
