description: Void an unpaid supplier's bill.
understood:
  en: "Void bill {bill}"
  ko: "청구서 {bill} 무효 처리"
examples:
  en:
    - "Void bill {bill}"
    - "Void supplier bill {bill}"
    - "Cancel the supplier's invoice {bill}"
    - "Cancel bill {bill}"
  ko:
    - "청구서 {bill} 무효 처리"
    - "공급사 청구서 {bill} 취소"
    - "{bill} 청구서 취소해줘"
    - "청구서 {bill} 철회해줘"
slots:
  bill:
    type: supplierbill
    where: {status: recorded}
    ask: {en: "Which bill?", ko: "어느 청구서인가요?"}
steps:
  - tool: void_supplier_bill
    args: {bill: "{bill}"}
