actions:
  manufacture: [produce, manufacture, production, make, 생산, 제조, made]
  plan: [plan, schedule, 계획, 일정, 잡아]
  complete: [complete, finish, done, 완료, 끝났, 끝나, 마쳤, close, close out, wrap up, fixed, 끝내,
    끝냈, 마감, 마무리, 종료]
  write_off: [write off, write-off, 손실 처리, 폐기, write them off, write it off, write those off,
    written off, 손망실]
  deduct: [deduct, subtract, take out, 차감, 빼줘, 빼 줘]
  increase: [increase, 늘려, 더해]
  count: [count, stock count, stocktake, 실사, 세어, 세어보, 세보, 재고 조사]
  repair: [repair, fix, 수리, 정비]
  mark: [mark, 처리]
terms:
  low: [low, running low, run low, running out, short, shortage, below, 부족, 미달, 모자라, 모자란,
    떨어져 가는, 떨어져가는, 떨어진, ran out, run out, 바닥]
  reorder_level: [reorder level, reorder point, safety stock, 안전재고, 안전 재고, 재주문점]
  enough: [enough, sufficient, cover, 충분]
  shortfall: [shortfall, shortage, 부족분, 부족량, 부족]
  left: [left, remaining, rest, remainder, 남았, 남은, 잔량, 나머지, 남아, 남는, 얼마나 있,
    몇 개 있, 몇 개나 있]
  damaged: [damaged, defective, spoiled, lost, 파손, 불량, 분실, dented, cracked, torn, expired,
    깨진, 깨졌, 찌그러, 망가]
  movement: [movement, ledger, 입출고, 수불, 수불부, 변동]
  work_order: [work order, production order, 작업지시, 작업 지시, 작업지시서, 생산지시, 생산 지시]
  open: [open, outstanding, pending, in progress, 진행 중, 진행중]
  broken: [broken, broke down, out of order, faulty, 고장, 고장났, 고장난, not working,
    isn't working, stopped working, 안 돌아가, 작동 안]
  equipment: [equipment, machine, 장비, 설비, 기계]
  training: [training, training session, 교육, 연수]
  staff: [staff, employee, 직원]
