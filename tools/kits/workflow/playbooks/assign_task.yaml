description: Give a task to a person or an agent.
understood:
  en: "Give {assignee} the task {title}[, due {due}]"
  ko: "{assignee}에게 업무 배정: {title}[, 기한 {due}]"
examples:
  en:
    - "Assign {assignee} a task: {title}"
    - "Assign {title} to {assignee} by {due}"
    - "Create a task for {assignee}: {title}"
    - "Ask {assignee} to {title}"
    - "Tell {assignee} to {title} by {due}"
  ko:
    - "{assignee}에게 {title} 업무 배정해줘"
    - "{assignee}한테 {due}까지 {title} 맡겨줘"
    - "{assignee}에게 할 일 등록해줘: {title}"
slots:
  assignee:
    type: employee
    where: {kind__in: [human, agent]}
    ask: {en: "Who is to do it?", ko: "누구에게 맡길까요?"}
  title:
    type: text
    sample: {en: '"Count the samples"', ko: '"샘플 수량 파악"'}
    ask: {en: "What is to be done?", ko: "어떤 일인가요?"}
  due: {type: date}
steps:
  - tool: assign_task
    args: {assignee: "{assignee}", title: "{title}", due_on: "{due}"}
