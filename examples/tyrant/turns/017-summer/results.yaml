dice:
  uprising: 3
  homeland: 5
  campaigning: 5
decisions:
  move/dionysius: carthago
  hire/dionysius: wb
battles:
  - at: carthago
    winner: {side: dionysius, lost: 0}
    loser: {side: carthaginians, lost: 4}
sources:
  uprising: machine
  homeland: machine
  move/dionysius: bot
  campaigning: machine
  battle/carthago/carthaginians/dionysius: diced
  hire/dionysius: bot
