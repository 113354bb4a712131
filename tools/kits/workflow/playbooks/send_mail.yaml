description: Send a plain mail in the requester's own words, to an address, a partner or a colleague.
understood:
  en: "Mail[ {address}][ {partner}][ {colleague}]: {body}"
  ko: "[{address} ][{partner} ][{colleague} ]앞으로 메일 발송: {body}"
examples:
  en:
    - "Send a message to {address} saying {body}"
    - "Send {partner} a message saying {body}"
    - "Send {colleague} a message: {body}"
    - "Tell {partner} that {body}"
  ko:
    - "{address}로 메시지 보내줘: {body}"
    - "{partner}에 {body}라고 메시지 보내줘"
    - "{colleague}에게 {body}라고 메시지 보내줘"
    - "{partner}에 {body}라고 전해줘"
slots:
  address: {type: email}
  partner: {type: partner}
  colleague: {type: employee, where: {kind: human}}
  body:
    type: text
    sample: {en: '"We are closed on Monday"', ko: '"월요일은 휴무입니다"'}
    ask: {en: "What should it say?", ko: "어떤 내용으로 보낼까요?"}
needs_one_of: [address, partner, colleague]
steps:
  - tool: send_message
    args: {to: "{address}", partner: "{partner}", colleague: "{colleague}", body: "{body}"}
