dice:
  uprising: 1
  homeland: 5
  campaigning: 4
decisions:
  move/dionysius: rhegium
  hire/dionysius: cv
battles:
  - at: rhegium
    winner: {side: dionysius, lost: 0}
    loser: {side: magna-graecia, lost: 4}
sources:
  uprising: machine
  homeland: machine
  move/dionysius: bot
  campaigning: machine
  battle/rhegium/dionysius/magna-graecia: diced
  hire/dionysius: bot
