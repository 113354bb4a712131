description: Change the quantity, price or date of a drafted purchase order.
understood:
  en: "Change {order}[, {product}][, quantity {quantity}][, unit price {price}][, due {due}]"
  ko: "{order} 수정[, {product}][, 수량 {quantity}][, 단가 {price}][, 납기 {due}]"
examples:
  en:
    - "Change the quantity on {order} to {quantity}"
    - "Set the price of {product} on purchase order {order} to {price}"
    - "Change the delivery date of {order} to {due}"
    - "Revise {order} to {quantity} at {price}"
  ko:
    - "{order} 수량 {quantity}로 변경해줘"
    - "발주 {order} {product} 단가 {price}로 수정해줘"
    - "{order} 납기 {due}로 바꿔줘"
    - "{order} {quantity} 단가 {price}로 고쳐줘"
slots:
  order:
    type: purchaseorder
    where: {status__in: [draft]}
    ask: {en: "Which purchase order?", ko: "어느 발주인가요?"}
  product: {type: product}
  quantity: {type: quantity}
  price: {type: money}
  due: {type: date}
steps:
  - tool: revise_po
    args:
      order: "{order}"
      changes: {product: "{product}", quantity: "{quantity}", unit_price: "{price}"}
      currency: "{price.currency}"
      expected_on: "{due}"
needs_one_of: [quantity, price, due]
