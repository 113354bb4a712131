description: Finish a work order, adding its output to stock.
understood:
  en: "Complete {work_order}[, with {produced} produced]"
  ko: "{work_order} 완료[, 생산량 {produced}]"
examples:
  en:
    - "Complete {work_order}"
    - "Work order {work_order} is finished"
    - "Mark work order {work_order} as done"
    - "Complete {work_order}, we produced {produced}"
  ko:
    - "{work_order} 완료 처리해줘"
    - "작업지시 {work_order} 끝났어"
    - "{work_order} 생산 완료"
    - "{work_order} {produced} 생산 완료했어"
slots:
  work_order:
    type: workorder
    where: {status__in: [planned, assigned]}
    ask: {en: "Which work order?", ko: "어느 작업지시인가요?"}
  produced: {type: quantity}
steps:
  - tool: complete_work_order
    args: {work_order: "{work_order}", produced: "{produced}"}
