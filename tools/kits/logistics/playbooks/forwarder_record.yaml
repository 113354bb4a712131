description: Show how punctual the forwarders have been.
understood:
  en: "Show the record of forwarders[: {forwarder}][, {period}]"
  ko: "[{period} ]포워더 실적 조회[: {forwarder}]"
examples:
  en:
    - "Show forwarders"
    - "Forwarder performance {period}"
    - "Which forwarder is most reliable?"
    - "Show {forwarder}'s on-time rate"
  ko:
    - "포워더 목록"
    - "{period} 포워더 실적 보여줘"
    - "어느 포워더가 정시율이 높아?"
    - "{forwarder} 실적 알려줘"
slots:
  forwarder: {type: partner, where: {is_forwarder: true}}
  period: {type: period}
steps:
  - tool: forwarder_record
    args: {forwarder: "{forwarder}", date_from: "{period.start}", date_to: "{period.end}"}
