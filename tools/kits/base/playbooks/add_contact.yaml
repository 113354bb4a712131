description: Add a contact at a partner, who gets a copy of its mail.
understood:
  en: "Copy {email} on all mail to {partner}"
  ko: "{partner} 메일 참조에 {email} 추가"
examples:
  en: ["Add {email} as a contact of {partner}", "Add {email} to the CC for {partner}"]
  ko: ["{partner} 연락처에 {email} 추가해줘", "{partner} 참조에 {email} 넣어줘"]
slots:
  partner:
    type: partner
    ask: {en: "Which partner?", ko: "어느 거래처인가요?"}
  email:
    type: email
    ask: {en: "What is their mail address?", ko: "메일 주소는 무엇인가요?"}
steps:
  - tool: set_partner_contact
    args: {partner: "{partner}", email: "{email}"}
