dice:
  siege/pelion/horse: 2
  siege/coranthe/boar: 3
decisions:
  defend/ophanthe/horse: battle
battles:
  - at: ophanthe
    result: victory
    winner: {side: horse, lost: 1}
    loser: {side: eagle, lost: 3}
sources:
  siege/pelion/horse: machine
  defend/ophanthe/horse: bot
  battle/ophanthe/eagle/horse: diced
  siege/coranthe/boar: machine
