description: Draft a purchase order, then confirm it and mail it to the supplier.
understood:
  en: "Order {lines}[ from {supplier}][, {terms}][, due {due}]"
  ko: "[{supplier}에 ]{lines} 발주[, {terms}][, 납기 {due}]"
examples:
  en:
    - "Order {lines} from {supplier}"
    - "Buy {lines}"
    - "Send {supplier} a purchase order for {lines}, delivery by {due}"
    - "Place an order with {supplier} for {lines} {terms}"
    - "Purchase {lines} from {supplier}"
    - "Reorder {lines} from {supplier}"
  ko:
    - "{supplier}에 {lines} 발주해줘"
    - "{lines} 발주 넣어줘"
    - "{supplier}에서 {lines} 구매해줘"
    - "{supplier}에 {lines} {terms} 납기 {due}까지로 발주해줘"
    - "{supplier}에 {lines} 발주서 보내줘"
    - "{supplier}에 {lines} 주문해줘"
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
  - tool: confirm_po
    args: {order: "${step1.result.id}"}
gives: {purchaseorder: "${step1.result.id}"}
