actions:
  classify: [classify, 분류, 품목분류, 품목 분류]
  suggest: [suggest, recommend, propose, 추천, 제안]
  validate: [validate, verify, cross-check, check, review, 검증, 검토, 대조, 확인]
  mark: [mark, 처리, 표시]
terms:
  hs_code: [hs code, hs, hs-code, hscode, hs number, tariff code, tariff number, commodity code,
    hs 코드, hs코드, 에이치에스 코드, 세번, 세번부호]
  certificate: [certificate, certification, cert, permit, licence, license, regulation, tisi, fda,
    인증, 인증서, 허가, 규제, 요건]
  need: [need, require, necessary, requirement, 필요, 받아야, 있어야, 갖춰야]
  export: [export, 수출, 내보낼]
  import: [import, 수입]
  customs: [customs, clearance, customs clearance, 통관, 세관]
  declaration: [declaration, declare, 신고, 신고서]
  cleared: [cleared, released, 수리, 통관 완료]
  filed: [filed, submitted, lodged, 접수, 제출]
  document: [document, paper, paperwork, checklist, 서류, 체크리스트]
  missing: [missing, lack, 빠진, 누락, 부족]
  bl: [b/l, bl, bill of lading, 선하증권, 비엘]
  reference: [reference, number, 번호]
