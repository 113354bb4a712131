description: Change the account into which a partner is paid.
understood:
  en: "Change the bank account of {partner} to {account}, at {bank}"
  ko: "{partner} 계좌를 {bank} {account}(으)로 변경"
examples:
  en:
    - "Change {partner}'s bank account to {account}"
    - "Update the bank details of {partner}"
    - "Change {partner}'s bank account to {account} at {bank}"
  ko:
    - "{partner} 계좌번호 {account}로 바꿔줘"
    - "{partner} 은행 계좌 변경해줘"
slots:
  partner:
    type: partner
    ask: {en: "Which partner?", ko: "어느 거래처인가요?"}
  account:
    type: code
    pattern: "[A-Z]{2}\\d{2}[A-Z0-9]{11,30}|\\d{2,6}(?:-\\d{1,8}){2,4}|\\d{9,20}"
    sample: "110-234-567890"
    ask: {en: "What is the new account number?", ko: "새 계좌번호는 무엇인가요?"}
  bank:
    type: text
    sample: {en: '"Example Bank"', ko: '"예시은행"'}
    ask: {en: "At which bank?", ko: "어느 은행인가요?"}
steps:
  - tool: change_bank_details
    args: {partner: "{partner}", account_number: "{account}", bank_name: "{bank}"}
