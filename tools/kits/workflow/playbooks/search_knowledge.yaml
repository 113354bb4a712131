description: Search all that the company knows, from past trades to regulations, for some words.
understood: {en: "Search the company's knowledge for {words}", ko: "사내 지식에서 {words} 검색"}
examples:
  en:
    - "Search the knowledge base for {words}"
    - "What do we know about {words}?"
    - "Search everywhere for {words}"
    - "Find anything that mentions {words}"
  ko:
    - "지식 베이스에서 {words} 검색해줘"
    - "{words}에 대해 아는 것 알려줘"
    - "{words} 통합 검색"
    - "{words} 관련 자료 찾아줘"
slots:
  words:
    type: text
    sample: {en: '"damaged packaging"', ko: '"포장 파손"'}
    ask: {en: "What should I search for?", ko: "무엇을 검색할까요?"}
steps:
  - tool: search_knowledge
    args: {query: "{words}"}
