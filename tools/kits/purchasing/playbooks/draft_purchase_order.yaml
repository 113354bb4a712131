description: Draft a purchase order, and send nothing.
understood:
  en: "Draft a purchase order for {lines}[ from {supplier}][, {terms}][, due {due}]"
  ko: "[{supplier} ]{lines} 발주서 초안 작성[, {terms}][, 납기 {due}]"
examples:
  en:
    - "Draft a purchase order for {lines}"
    - "Create a PO for {lines} from {supplier}"
    - "Prepare a purchase order to {supplier} for {lines} {terms}, delivery by {due}"
    - "Draft a PO for {supplier}: {lines}"
  ko:
    - "{lines} 발주서 작성해줘"
    - "{supplier} {lines} 발주서 초안 만들어줘"
    - "{supplier}에 {lines} {terms} 납기 {due} 발주서 작성"
    - "{supplier} 앞으로 {lines} PO 만들어줘"
slots:
  lines:
    type: lines
    ask: {en: "What, and how much?", ko: "어떤 품목을 얼마나요?"}
  supplier: {type: partner, where: {is_supplier: true}}
  due: {type: date}
  terms: {type: incoterm, remember: any}
steps:
  - tool: create_po
    args:
      supplier: "{supplier}"
      lines: "{lines}"
      currency: "{lines.currency}"
      expected_on: "{due}"
      incoterm: "{terms}"
      incoterm_place: "{terms.place}"
gives: {purchaseorder: "${step1.result.id}"}
