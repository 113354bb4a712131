description: Enter a customer's new order on their last terms.
understood:
  en: "Enter an order from {customer} on their last terms[, {quantity}][, required by {due}]"
  ko: "{customer} 주문을 지난 조건으로 등록[, {quantity}][, 납기 {due}]"
examples:
  en:
    - "Enter a sales order from {customer} on the same terms as last time"
    - "Record a repeat order from {customer} for {quantity}, delivery by {due}"
  ko:
    - "{customer} 주문 지난번과 같은 조건으로 등록해줘"
    - "{customer} 수주 지난번처럼 {quantity} 입력해줘"
slots:
  customer:
    type: partner
    where: {is_customer: true}
    ask: {en: "Whose order is it?", ko: "어느 고객의 주문인가요?"}
  quantity: {type: quantity}
  due: {type: date}
steps:
  - tool: find_last_terms
    args: {partner: "{customer}"}
  - tool: create_order
    args:
      partner: "{customer}"
      conditions: "${step1.result}"
      required_on: "{due}"
      changes: {quantity: "{quantity}"}
gives: {order: "${step2.result.id}"}
