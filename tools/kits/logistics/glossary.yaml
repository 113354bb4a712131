actions:
  dispatch: [dispatch, despatch, ship, ship out, 출고, 출하, 선적, left the warehouse, gone out,
    went out, 실어]
  track: [track, trace, 추적, 트래킹]
  choose: [choose, select, pick, award, 선정, 선택, 낙찰]
terms:
  shipment: [shipment, shipping, cargo, consignment, 화물, 선적, 배송, 운송, 출고, 물건]
  delivery_order: [delivery order, d/o, 출고지시서, 출고 지시서, 출고지시, 출고 지시, 인도지시서, 화물인도지시서]
  packing_list: [packing list, 패킹리스트, 패킹 리스트, 포장명세서, 포장 명세서]
  route: [route, routing, lane, 경로, 노선, 항로, 루트]
  fastest: [fastest, quickest, 제일 빠른, 가장 빠른, 최단]
  transit_time: [transit time, 운송 기간, 운송기간, 소요일, 소요 기간, how long, 걸려, 걸리, 걸릴,
    걸립]
  freight: [freight, freight cost, freight rate, shipping cost, 운임, 운송비, 물류비, 배송비, rate,
    운송료, 운송 비용, 선임]
  container: [container, 컨테이너]
  forwarder: [forwarder, freight forwarder, carrier, 포워더, 운송사, 물류사]
  bid: [bid, tender, 입찰, 입찰가, 비딩, 불렀, 제시]
  performance: [performance, track record, on-time rate, reliable, punctual, 실적, 정시율, 성과]
  partial: [partial, 분할, 부분, 일부]
