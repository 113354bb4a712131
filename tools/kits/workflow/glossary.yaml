actions:
  export: [export, download, save, 내보내, 내보내기, 다운로드, 다운, 저장, 내려받]
terms:
  task: [task, to-do, todo, 업무, 할 일, 태스크]
  approval: [approval, 결재, 승인]
  pending: [pending, waiting, open, 대기, 진행 중]
  table: [table, 표]
  file: [file, 파일]
  message: [message, note, mail, email, e-mail, 메시지, 메세지, 메일, 이메일]
  limit: [limit, credit limit, 한도, 거래 한도, 여신 한도]
  contact: [contact, cc, 연락처, 참조]
  details: [details, info, information, profile, 정보]
  bank_account: [bank account, bank details, account number, iban, 계좌, 계좌번호, 은행 계좌]
  reason: [reason, 사유, 이유]
