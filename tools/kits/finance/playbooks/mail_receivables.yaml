description: List who owed money on a day, and mail each of our account owners their own accounts.
understood:
  en: "List the receivables[ at the end of {period}] and mail each account owner their own"
  ko: "[{period} 말 기준 ]미수금 목록을 뽑아 담당자별로 메일 발송"
examples:
  en:
    - "List the customers with receivables {period} and mail the account owners"
    - "Send each account owner their outstanding receivables"
    - "Pull the unpaid accounts as of {period} and email them to the person in charge"
    - "Mail the {overdue} receivables report to the sales reps"
    - "Find the customers who owed us money at the end of {period} and notify their owners"
  ko:
    - "{period} 미수금 거래처 목록 뽑아서 담당자한테 메일 보내 줘"
    - "담당자들에게 미수금 현황 보내줘"
    - "{period} 말 기준 미수금 정리해서 각 담당자에게 메일로 알려줘"
    - "{overdue} 미수금을 영업 담당자별로 발송해줘"
slots:
  period: {type: period}
  overdue:
    type: choice
    options:
      "true": [overdue, past due, late, 연체, 연체된, 기한 지난]
steps:
  - tool: list_receivables
    args: {as_of: "{period.end}", overdue_only: "{overdue}"}
  - tool: send_receivables_report
    for_each: "${step1.result.owners}"
    args: {owner: "${item}", as_of: "${step1.result.as_of}", overdue_only: "{overdue}"}
