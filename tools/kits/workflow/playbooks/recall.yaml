description: Search what Staffroom remembers for the requester.
understood: {en: "Search your memories for {words}", ko: "기억에서 {words} 검색"}
examples:
  en:
    - "What do you remember about {words}?"
    - "Search your memory for {words}"
    - "Do you remember anything about {words}?"
  ko:
    - "{words}에 대해 기억하는 것 알려줘"
    - "기억에서 {words} 찾아줘"
    - "{words} 관련해서 뭐 기억해?"
slots:
  words:
    type: text
    sample: {en: '"payment terms"', ko: '"결제 조건"'}
    ask: {en: "What should I search for?", ko: "무엇을 검색할까요?"}
steps:
  - tool: search_knowledge
    args: {query: "{words}", source: memory}
