description: Mail one customer a reminder of their overdue invoices.
understood:
  en: "Remind {customer} of their overdue invoices"
  ko: "{customer}에 연체 인보이스 결제 독촉"
examples:
  en:
    - "Send {customer} a payment reminder"
    - "Remind {customer} about their overdue invoices"
    - "Chase {customer} for the outstanding payment"
    - "Chase {customer}"
  ko:
    - "{customer}에 결제 독촉 메일 보내줘"
    - "{customer} 미수금 독촉해줘"
    - "{customer}에 연체 인보이스 입금 리마인더 보내줘"
    - "{customer} 독촉해줘"
slots:
  customer:
    type: partner
    where: {is_customer: true}
    ask: {en: "Which customer should be reminded?", ko: "어느 고객에게 독촉할까요?"}
  address: {type: email}
steps:
  - tool: send_payment_reminder
    args: {partner: "{customer}", to: "{address}"}
