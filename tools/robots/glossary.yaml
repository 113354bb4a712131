actions:
  dispatch: [dispatch, 출동, 배차]
  move: [move, carry, transport, bring, 옮겨, 옮기, 운반, 이송]
terms:
  load: [load, pallet, goods, 짐, 화물, 팔레트]
