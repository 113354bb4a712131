# Invented records that join the demo company, and model-labelled queries. No rule here is real.
partner_notes:
  THA: Closed for Songkran in mid April. Wants a test report with every lot.
  THB: Disputed an invoice over a bank charge. Haggles hard at the end of the year.
  CNC: 전시회에서 만난 신규 고객. 샘플을 먼저 받아 보고 싶어 함.
  SGP: Growing fast, and building a second factory. Pays late before Tet.
  PNS: Makes seals for semiconductor equipment. Needs clean-room packaging.
  DHP: 자동차 부품 제조사. 세금계산서는 월말에 한꺼번에 발행해 달라고 함.
  MRH: Boutique hotel with 80 rooms. Wants its logo embroidered on towels.
  NBM: Minimum order of 400 kg. Shuts down for three weeks at Lunar New Year.
  SZE: Two lots failed the hardness inspection. Accepts only yuan.
  JHR: ISO 9001 certified. The plant was flooded in the last monsoon.
  BWL: Has refrigerated containers, and a licence for dangerous goods.
  ORF: 항공 화물에 강함. 주말에도 긴급 배차 가능.
publications:
  Wood packaging: Wooden pallets and crates must be heat-treated or fumigated, and carry the ISPM 15 stamp.
  Lithium batteries: Lithium batteries travel by air as dangerous goods, with a UN 38.3 test summary.
  Food contact: Silicone kitchenware that touches food needs a migration test before it is sold in the EU.
  Proof of origin: A Form AK certificate of origin gives Korean goods the preferential tariff in ASEAN countries.
  Vietnamese labels: Goods imported into Vietnam need a label in Vietnamese that names the importer.
  Record keeping: Exporters keep customs declarations and contracts for five years.
  전략물자 수출 허가: 군사용으로 전용될 수 있는 품목은 수출 전에 정부의 허가를 받아야 한다.
  관세 환급: 수출품 제조에 쓴 수입 원재료의 관세는 2년 안에 신청하면 돌려받을 수 있다.
regulations:
  - {country: CN, hs_code: "8544", certificate: CCC, note: Compulsory safety mark for electric cables}
  - {country: MY, hs_code: "4016", certificate: SIRIM, note: Rubber seals for drinking water pipes}
  - {country: ID, hs_code: "6302", certificate: SNI, note: Towels are tested for azo dyes}
  - {country: US, hs_code: "7323", certificate: FDA, note: Steel drinkware}
# One for each of the demo's shipments, oldest first.
tracking_events:
  - Held by customs for a physical inspection
  - Vessel waited out a typhoon
  - Two cartons were crushed and wet on arrival
  - 항만 파업으로 하역 중단
  - Container rolled over to the next sailing
enquiries:
  - [PNS, "Do you have a flame-retardant grade for ovens?"]
  - [DHP, "검정색 말고 흰색 가스켓도 공급 가능한가요?"]
  - [SGP, "We would like an annual contract with monthly deliveries at a fixed price."]
  - [CNC, "Could you send free samples by courier?"]
rates:
  - [USD, KRW, 1385, Hana Bank]
  - [USD, THB, 34.2, Bangkok Bank]
  - [USD, CNY, 7.15, Bank of China]
  - [USD, VND, 25400, Vietcombank]
  - [USD, MYR, 4.45, Maybank]
  - [EUR, KRW, 1490, Hana Bank]
  - [JPY, KRW, 9.2, Shinhan Bank]
  - [GBP, USD, 1.28, Forward contract]
memories:
  - Thai A needs a TISI check before every shipment
  - Thai B always pays T/T 45 days
  - The buyer at Penang Seals prefers phone calls to mail
  - Never give China C credit until three trades are settled
  - 대한정밀 견적은 부가세 포함 금액으로 적는다
  - 금요일 오후에는 송금하지 않는다
  - Get three bids before booking a forwarder
  - Saigon Polymer's director is on leave in August

# What is relevant, as a model and a filter; then a query in English, and one in Korean.
# Counting from 0, the even entries are for tuning and the odd ones are held out.
queries:
  - [quote, {partner__code: THA}, last quote to Thai A, 태국 A사에 보낸 견적]
  - [quote, {partner__code: THB}, what did we offer Thai B for gaskets, 태국 B사 가스켓 견적서]
  - [order, {partner__code: THA}, Thai A silicone orders, 태국 A사 실리콘 시트 주문 내역]
  - [order, {partner__code: MRH}, the hotel's towel order, 마루 호텔 수건 주문]
  - [purchaseorder, {partner__code: NBM}, purchase orders placed with Ningbo, 닝보 머티리얼 발주서]
  - [purchaseorder, {partner__code: JHR}, gasket strip we bought from Johor Rubber, 조호르 러버에서 구매한 가스켓]
  - [invoice, {partner__code: PNS}, bill sent to Penang Seals, 페낭 씰즈 청구서]
  - [invoice, {partner__code: SGP}, Saigon Polymer invoices, 사이공 폴리머 인보이스]
  - [enquiry, {text__contains: flame}, who asked about fireproof material, 난연 등급 문의]
  - [enquiry, {text__contains: 흰색}, enquiry about white gaskets, 흰색 가스켓 문의]
  - [enquiry, {text__contains: annual}, customer wanting a yearly supply agreement, 연간 계약 문의]
  - [enquiry, {text__contains: samples}, request for specimens free of charge, 무료 샘플 요청]
  - [partner, {code: THA}, which customer is shut for the Thai new year holiday, 시험 성적서를 요구하는 고객]
  - [partner, {code: THB}, customer who argued about banking fees, 촌부리에 있는 태국 고객]
  - [partner, {code: CNC}, buyer in Qingdao, 전시회에서 만난 바이어]
  - [partner, {code: SGP}, client that is expanding its plant, 베트남 고객사]
  - [partner, {code: PNS}, customer in the chip industry, 반도체 장비 고객]
  - [partner, {code: DHP}, car parts maker in Changwon, 자동차 부품 만드는 거래처]
  - [partner, {code: NBM}, vendor with an MOQ, 최소 주문 수량이 있는 공급사]
  - [partner, {code: SZE}, supplier with quality problems, 검사에서 불합격한 공급업체]
  - [partner, {code: JHR}, supplier hit by flooding, ISO 인증 받은 말레이시아 공급사]
  - [partner, {code: BWL}, forwarder for hazardous cargo, 냉동 컨테이너 있는 포워더]
  - [publication, {title: Wood packaging}, rules for timber pallets, 목재 팔레트 훈증 규정]
  - [publication, {title: Lithium batteries}, can we fly batteries, 리튬 배터리 항공 운송]
  - [publication, {title: Food contact}, selling baking mats in Europe, EU 식품 접촉 실리콘 시험]
  - [publication, {title: Proof of origin}, how to get lower duty in ASEAN, 아세안 원산지 증명서]
  - [publication, {title: Vietnamese labels}, labelling requirements in Vietnam, 베트남 수입 라벨 규정]
  - [publication, {title: Record keeping}, how long must export papers be retained, 수출 신고서 보관 기간]
  - [publication, {title: 전략물자 수출 허가}, export licence for strategic goods, 군사용 품목 수출 허가]
  - [publication, {title: 관세 환급}, duty drawback on imported materials, 원재료 관세 돌려받기]
  - [regulation, {certificate: TISI}, certificate needed to import into Thailand, 태국 수입 인증]
  - [regulation, {certificate: SIRIM}, Malaysian approval for rubber seals, 말레이시아 고무 제품 인증]
  - [shipment, {events__description__contains: customs}, cargo stopped by customs, 세관 검사로 보류된 화물]
  - [shipment, {events__description__contains: typhoon}, shipment delayed by a storm, 태풍으로 지연된 선적]
  - [shipment, {events__description__contains: crushed}, goods damaged in transit, 운송 중 파손된 화물]
  - [shipment, {events__description__contains: 파업}, shipment hit by a port strike, 파업 때문에 멈춘 화물]
  - [shipment, {destination__locode: VNSGN}, shipments to Ho Chi Minh City, 호치민으로 보낸 화물]
  - [shipment, {forwarder__code: ORF}, cargo carried by Orient Freight, 오리엔트 해운이 운송한 선적]
  - [exchangerate, {base: USD, quote: KRW}, dollar to won rate, 원 달러 환율]
  - [exchangerate, {quote: THB}, how many baht to the dollar, 태국 바트 환율]
  - [exchangerate, {quote: CNY}, renminbi exchange rate, 위안화 환율]
  - [exchangerate, {base: JPY}, Japanese yen rate, 엔화 환율]
  - [exchangerate, {base: EUR}, EUR/KRW, 유로 환율 얼마]
  - [exchangerate, {base: GBP}, hedged rate for sterling, 영국 파운드 선물환]
  - [memory, {text__contains: TISI}, what to check before shipping to Thai A, 태국 A사 선적 전 확인할 것]
  - [memory, {text__contains: T/T 45}, Thai B's usual payment terms, 태국 B사 결제 조건]
  - [memory, {text__contains: phone}, how does Penang Seals like to be contacted, 페낭 씰즈 담당자 전화 선호]
  - [memory, {text__contains: credit}, can China C buy on account, 중국 C사 외상 거래 가능 여부]
  - [memory, {text__contains: 부가세}, do Daehan Precision quotes include VAT, 대한정밀 부가세 포함]
  - [memory, {text__contains: 금요일}, no payments on Friday afternoon, 송금하면 안 되는 요일]
  - [memory, {text__contains: bids}, how many tenders before choosing a carrier, 포워더 예약 전 입찰]
  - [memory, {text__contains: August}, when is the Saigon director on holiday, 사이공 폴리머 이사 휴가]
