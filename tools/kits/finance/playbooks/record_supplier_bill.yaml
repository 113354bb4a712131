description: Record a supplier's bill and match it.
understood:
  en: "Record bill {reference} of {total}[ from {supplier}][ for {order}][, due {due}]"
  ko: "[{supplier} ][{order} ]청구서 {reference} {total} 등록[, 기한 {due}]"
examples:
  en:
    - "Record bill {reference} for {order}, {total}"
    - "Enter supplier invoice {reference} from {supplier} for {total}, due {due}"
    - "{supplier} billed us {total} for {order}, invoice {reference}"
    - "Log the supplier's bill {reference} of {total} against purchase order {order}"
  ko:
    - "{order} 청구서 {reference} {total} 등록해줘"
    - "{supplier} 매입 인보이스 {reference} {total} 기한 {due} 입력해줘"
    - "{supplier}에서 {order} 청구서 {reference} {total} 왔어"
    - "발주 {order} 공급사 청구서 {reference} 금액 {total} 기록"
slots:
  reference:
    type: code
    pattern: '(?!PO-)[A-Za-z]+[-/]?[0-9][A-Za-z0-9/-]*'
    sample: NB-2041
    ask: {en: "What is the supplier's number for it?", ko: "공급사의 청구서 번호는 무엇인가요?"}
  total:
    type: money
    ask: {en: "What is the amount?", ko: "금액은 얼마인가요?"}
  order: {type: purchaseorder}
  supplier: {type: partner, where: {is_customer: false}}
  due: {type: date}
steps:
  - tool: record_supplier_bill
    args:
      reference: "{reference}"
      total: "{total}"
      currency: "{total.currency}"
      order: "{order}"
      supplier: "{supplier}"
      due_on: "{due}"
gives: {supplierbill: "${step1.result.id}"}
