description: Ask a superior to approve something that no other work covers.
understood:
  en: "Ask for approval of {subject}[, {amount}]"
  ko: "결재 요청: {subject}[, {amount}]"
examples:
  en:
    - "Request approval for {subject}"
    - "Ask my manager to approve {amount} for {subject}"
    - "Create an approval request: {subject}"
  ko:
    - "{subject} 결재 요청해줘"
    - "{subject} {amount} 결재 올려줘"
    - "승인 요청 만들어줘: {subject}"
slots:
  subject:
    type: text
    sample: {en: '"A booth at the trade fair"', ko: '"전시회 부스 참가비"'}
    ask: {en: "What is to be approved?", ko: "무엇에 대한 결재인가요?"}
  amount: {type: money}
steps:
  - tool: create_approval
    args: {subject: "{subject}", amount: "{amount}", currency: "{amount.currency}"}
