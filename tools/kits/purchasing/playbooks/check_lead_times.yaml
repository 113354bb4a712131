description: Say how long suppliers have taken to deliver.
understood:
  en: "Show lead times[ of {supplier}][ for {product}]"
  ko: "[{supplier} ][{product} ]리드타임 조회"
examples:
  en:
    - "Supplier lead times"
    - "What is the lead time for {product}?"
    - "{supplier}'s recent lead time"
    - "How long does {supplier} take to deliver {product}?"
  ko:
    - "공급사 리드타임"
    - "{product} 리드타임 얼마야?"
    - "{supplier} 최근 리드타임 알려줘"
    - "{supplier} {product} 납기 얼마나 걸려?"
slots:
  supplier: {type: partner, where: {is_supplier: true}}
  product: {type: product}
steps:
  - tool: check_lead_times
    args: {supplier: "{supplier}", product: "{product}"}
