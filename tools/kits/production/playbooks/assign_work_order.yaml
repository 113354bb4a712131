description: Make an employee responsible for a work order.
understood:
  en: "Assign {work_order} to {assignee}"
  ko: "{work_order}을(를) {assignee}에게 배정"
examples:
  en:
    - "Assign {work_order} to {assignee}"
    - "Assign work order {work_order} to {assignee}"
    - "Delegate the work order {work_order} to {assignee}"
    - "Assign {assignee} to work order {work_order}"
  ko:
    - "{work_order} {assignee}에게 배정해줘"
    - "작업지시 {work_order} {assignee}한테 맡겨줘"
    - "{assignee}에게 {work_order} 작업지시 할당해줘"
    - "{work_order} 생산은 {assignee}에게 맡겨"
slots:
  work_order:
    type: workorder
    where: {status__in: [planned, assigned]}
    ask: {en: "Which work order?", ko: "어느 작업지시인가요?"}
  assignee:
    type: employee
    ask: {en: "To whom?", ko: "누구에게 배정할까요?"}
steps:
  - tool: assign_work_order
    args: {work_order: "{work_order}", assignee: "{assignee}"}
