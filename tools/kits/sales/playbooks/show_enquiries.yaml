description: List customers' enquiries.
understood:
  en: "Show the[ {status}] enquiries[ from {customer}][, {period}]"
  ko: "[{customer} ][{status} ]문의 조회[, {period}]"
examples:
  en:
    - "Show the {status} enquiries"
    - "Which enquiries did we receive {period}?"
    - "List {customer}'s recent enquiries"
    - "Show all new customer enquiries"
  ko:
    - "{status} 문의 보여줘"
    - "{period} 들어온 고객 문의 목록"
    - "{customer} 최근 문의 조회해줘"
slots:
  customer: {type: partner}
  period: {type: period}
  status:
    type: choice
    options:
      open: [open, unanswered, pending, 미답변, 미처리, 답변 안 한, 열린]
      answered: [answered, 답변한, 답변 완료]
steps:
  - tool: search_enquiries
    args: {partner: "{customer}", status: "{status}", date_from: "{period.start}", date_to: "{period.end}"}
