description: Report broken equipment at a store.
understood:
  en: "Request a repair of “{equipment}” at {store}"
  ko: "{store}의 “{equipment}” 수리 요청"
examples:
  en:
    - "Report a broken {equipment} at {store}"
    - "Request a repair of the {equipment} at {store}"
    - "Repair the {equipment} at {store}"
    - "Request a repair at {store}: {equipment}"
  ko:
    - "{store} {equipment} 고장났어"
    - "{store} {equipment} 수리 요청해줘"
    - "{store}의 {equipment} 수리해줘"
    - "{store} 장비 수리 접수: {equipment}"
slots:
  store:
    type: store
    ask: {en: "At which store?", ko: "어느 매장인가요?"}
  equipment:
    type: text
    sample: {en: freezer, ko: 냉동고}
    ask: {en: "Which equipment?", ko: "어떤 장비인가요?"}
steps:
  - tool: request_repair
    args: {store: "{store}", equipment: "{equipment}"}
gives: {repair: "${step1.result.id}"}
