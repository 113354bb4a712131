description: Suggest HS codes for goods described in words.
understood:
  en: "Suggest HS codes for {goods}"
  ko: "{goods} HS 코드 추천"
examples:
  en:
    - "HS code for {goods}"
    - "What is the HS code of {goods}?"
    - "Suggest an HS code for {goods}"
    - "Find the HS code for {goods}"
  ko:
    - "{goods} HS 코드"
    - "{goods} HS 코드 알려줘"
    - "{goods}의 HS 코드 추천해줘"
    - "{goods} 세번 찾아줘"
slots:
  goods:
    type: text
    sample: {en: "silicone sheet", ko: "실리콘 시트"}
    ask: {en: "What are the goods, and what are they made of?", ko: "어떤 물품이고, 재질은 무엇인가요?"}
steps:
  - tool: suggest_hs_code
    args: {description: "{goods}"}
