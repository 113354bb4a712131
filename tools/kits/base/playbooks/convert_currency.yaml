description: Convert an amount of money to another currency.
understood:
  en: "Convert {amount} to {to}"
  ko: "{amount} → {to} 환산"
examples:
  en:
    - "Convert {amount} to {to}"
    - "How much is {amount} in {to}?"
    - "What is {amount} in {to} at the exchange rate?"
    - "Calculate {amount} in {to}"
  ko:
    - "{amount} {to}로 환산해줘"
    - "{amount}는 {to}로 얼마야?"
    - "{amount} {to}로 계산해줘"
    - "{amount} 환율 적용해서 {to}로 환산"
slots:
  amount:
    type: money
    ask: {en: "How much, and in which currency?", ko: "어느 통화로 얼마인가요?"}
  to:
    type: currency
    ask: {en: "Into which currency?", ko: "어느 통화로 환산할까요?"}
steps:
  - tool: convert_currency
    args: {amount: "{amount}", currency: "{amount.currency}", to: "{to}"}
