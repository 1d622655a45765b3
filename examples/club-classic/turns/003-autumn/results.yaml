battles:
  - at: belessos
    result: victory
    winner: {side: argolia, lost: 2}
    loser: {side: tessary, lost: 4}
  - at: belessos
    rematch: true
    result: victory
    winner: {side: tessary, lost: 2}
    loser: {side: argolia, lost: 3}
decisions:
  move/lakonis: {hold: true}
  move/tessary:
    moves:
      - {from: istanthe, to: belessos}
  defend/belessos/argolia: battle
  move/kymria: {hold: true}
dice:
  siege/rhodontum/lakonis: 3
  siege/lydontum/kymria: 4
sources:
  battle/belessos/argolia/tessary: diced
  move/lakonis: bot
  siege/rhodontum/lakonis: machine
  move/tessary: bot
  defend/belessos/argolia: bot
  battle/belessos/argolia/tessary/rematch: diced
  move/kymria: bot
  siege/lydontum/kymria: machine
