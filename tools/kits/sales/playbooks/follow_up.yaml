description: Set a reminder in some days, about a quote or a note.
understood:
  en: "Remind you in {days} days[ of {quote}][: {note}]"
  ko: "{days}일 뒤 알림[, 견적 {quote}][: {note}]"
examples:
  en:
    - "Follow up on quote {quote} in {days}"
    - "Remind me about quote {quote} in {days}"
    - "Schedule a follow-up for {quote}"
    - "Remind me in {days}: {note}"
  ko:
    - "견적 {quote} {days} 뒤에 팔로업 잡아줘"
    - "{days} 후에 견적 {quote} 리마인드해줘"
    - "{quote} 팔로업 등록해줘"
    - "{days} 뒤에 {note} 리마인드해줘"
slots:
  quote: {type: quote, where: {status__in: [draft, sent]}}
  days: {type: days, default: "3 days"}
  note: {type: text}
needs_one_of: [quote, note]
steps:
  - tool: schedule_follow_up
    args: {quote: "{quote}", days: "{days}", note: "{note}"}
