description: Give the exchange rate between two currencies, today or on an earlier day.
understood:
  en: "Show the exchange rate of {currency}[ to {to}][ on {date}]"
  ko: "[{date} ]{currency}[ → {to}] 환율 조회"
examples:
  en:
    - "{currency} exchange rate"
    - "What is the {currency} rate?"
    - "Show the exchange rate from {currency} to {to}"
    - "What was the {currency} to {to} exchange rate on {date}?"
    - "{currency} to {to} rate"
  ko:
    - "{currency} 환율"
    - "{date} {currency} 환율 얼마야?"
    - "{currency} 대 {to} 환율 알려줘"
    - "{currency}에서 {to}로 환율 조회해줘"
slots:
  currency:
    type: currency
    ask: {en: "Which currency?", ko: "어느 통화의 환율이 필요하세요?"}
  to: {type: currency}
  date: {type: date, past: true}
steps:
  - tool: get_exchange_rate
    args: {currency: "{currency}", to: "{to}", date: "{date}"}
