description: Release a deposit on a confirmed purchase order.
understood:
  en: "Pay a deposit[ of {amount}][ of {share}] on {order}"
  ko: "{order} 선급금[ {amount}][ {share}] 지급"
examples:
  en:
    - "Pay a {share} deposit on {order}"
    - "Pay a deposit of {amount} for purchase order {order}"
    - "Wire the advance payment for {order}"
    - "Pay {share} of {order} as a down payment"
  ko:
    - "{order} 선금 {share} 지급해줘"
    - "발주 {order} 계약금 {amount} 송금해줘"
    - "{order} 선급금 지급"
    - "{order} {share} 선금 결제해줘"
slots:
  order:
    type: purchaseorder
    where: {status__in: [confirmed, partly_received]}
    ask: {en: "Which purchase order?", ko: "어느 발주인가요?"}
  amount: {type: money}
  share: {type: percent}
steps:
  - tool: release_payment
    args: {order: "{order}", amount: "{amount}", share: "{share}", currency: "{amount.currency}"}
