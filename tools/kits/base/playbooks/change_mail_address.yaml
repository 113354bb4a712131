description: Change the mail address on file for a partner.
understood:
  en: "Change the mail address of {partner} to {email}"
  ko: "{partner} 메일 주소를 {email}(으)로 변경"
examples:
  en:
    - "Change {partner}'s email address to {email}"
    - "Update the email of {partner} to {email}"
    - "{partner}'s new address is {email}"
  ko:
    - "{partner} 메일 주소 {email}로 바꿔줘"
    - "{partner} 이메일을 {email}로 변경해줘"
slots:
  partner:
    type: partner
    ask: {en: "Which partner?", ko: "어느 거래처인가요?"}
  email:
    type: email
    ask: {en: "What is the new address?", ko: "새 메일 주소는 무엇인가요?"}
steps:
  - tool: change_partner_address
    args: {partner: "{partner}", email: "{email}"}
