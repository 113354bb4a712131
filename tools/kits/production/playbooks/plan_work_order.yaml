description: Plan the production of a product, and optionally assign it.
understood:
  en: "Plan to make {quantity} of {product}[ by {due}][, assigned to {assignee}]"
  ko: "{product} {quantity} 생산 계획[, 기한 {due}][, 담당 {assignee}]"
examples:
  en:
    - "Produce {quantity} of {product}"
    - "Plan production of {quantity} of {product} by {due}"
    - "Create a work order for {quantity} of {product}"
    - "Create a work order for {quantity} of {product} and assign it to {assignee}"
  ko:
    - "{product} {quantity} 생산해줘"
    - "{product} {quantity} {due}까지 생산 계획 잡아줘"
    - "{product} {quantity} 작업지시 내줘"
    - "{product} {quantity} 작업지시 만들어서 {assignee}에게 배정해줘"
slots:
  product:
    type: product
    ask: {en: "Which product?", ko: "어느 품목인가요?"}
  quantity:
    type: quantity
    ask: {en: "How much?", ko: "수량은 얼마인가요?"}
  due: {type: date}
  assignee: {type: employee}
steps:
  - tool: plan_work_order
    args: {product: "{product}", quantity: "{quantity}", due_on: "{due}"}
  - tool: assign_work_order
    if: assignee
    args: {work_order: "${step1.result.id}", assignee: "{assignee}"}
gives: {workorder: "${step1.result.id}"}
