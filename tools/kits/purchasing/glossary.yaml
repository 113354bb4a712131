actions:
  buy: [buy, purchase, procure, 구매, 구입, 발주, 사줘, 사 줘, 사 주, 매입, 시키]
  reorder: [reorder, re-order, restock, replenish, 재주문, 재발주, 보충]
  receive: [receive, book in, goods receipt, 입고, 수령, check in, take in, took in, 들어왔, 들어온]
  request: [enquire, inquire, 문의]
terms:
  purchase_order: [purchase order, po, p/o, 발주, 발주서, 구매 주문]
  rfq: [rfq, request for quotation, request for quote]
  cheapest: [cheapest, lowest, best price, 제일 싼, 가장 싼, 최저가, 저렴, cheap, cheaper, 싼, 싸]
  lead_time: [lead time, lead-time, leadtime, 리드타임, 리드 타임, 조달 기간, how long, 걸려, 걸리,
    걸릴, 걸립]
  landed_cost: [landed cost, import cost, 수입 원가, 수입원가, 도착 원가, 랜디드 코스트, 랜디드코스트]
  insurance: [insurance, 보험, 보험료]
  arrive: [arrive, arrival, eta, 도착]
  open: [미입고, 입고 예정, waiting on, waiting for, awaited, on order]
  late: [late, delayed, overdue, behind, 지연, 늦어, 늦어지, 늦은, 기한 지난]
