description: A partner's contacts, terms, account owner and limit.
understood:
  en: "Show the details and the limit of {partner}"
  ko: "{partner} 정보와 한도 조회"
examples:
  en:
    - "Show {partner}'s details"
    - "What is the limit of {partner}, and why?"
    - "What is {partner}'s email address?"
    - "Who is the contact at {partner}?"
    - "Who is the account owner of {partner}?"
    - "Look up the partner {partner}"
  ko:
    - "{partner} 정보 보여줘"
    - "{partner} 거래 한도 얼마야?"
    - "{partner} 연락처 알려줘"
    - "{partner} 담당자 누구야?"
    - "{partner} 메일 주소 알려줘"
slots:
  partner:
    type: partner
    ask: {en: "Which partner?", ko: "어느 거래처인가요?"}
steps:
  - tool: show_partner
    args: {partner: "{partner}"}
