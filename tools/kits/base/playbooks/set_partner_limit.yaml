description: A manager sets a partner's limit.
understood:
  en: "Set the limit of {partner} to {limit}: {reason}"
  ko: "{partner} 한도를 {limit}(으)로 변경: {reason}"
examples:
  en:
    - "Set {partner}'s limit to {limit}"
    - "Increase the credit limit of {partner} to {limit} because {reason}"
    - "Raise {partner}'s limit to {limit}"
    - "Lower {partner}'s limit to {limit}"
  ko:
    - "{partner} 한도 {limit}로 변경해줘"
    - "{partner} 거래 한도를 {limit}로 올려줘, 사유: {reason}"
    - "{partner} 한도 {limit}로 낮춰줘"
slots:
  partner:
    type: partner
    ask: {en: "Which partner?", ko: "어느 거래처인가요?"}
  limit:
    type: money
    ask: {en: "What is the new limit?", ko: "새 한도는 얼마인가요?"}
  reason:
    type: text
    sample: {en: '"They paid a deposit"', ko: '"보증금 예치"'}
    ask: {en: "Why? The reason is shown with the limit.", ko: "사유는 무엇인가요? 한도와 함께 표시됩니다."}
steps:
  - tool: set_partner_limit
    args: {partner: "{partner}", limit: "{limit}", currency: "{limit.currency}", reason: "{reason}"}
