dice:
  homeland: 5
  campaigning: 4
decisions:
  move/dionysius: rhegium
  field/dionysius: best
  hire/dionysius: cv
battles:
  - at: rhegium
    winner: {side: dionysius, lost: 0}
    loser: {side: magna-graecia, lost: 4}
sources:
  homeland: machine
  move/dionysius: bot
  campaigning: machine
  field/dionysius: bot
  battle/rhegium/dionysius/magna-graecia: diced
  hire/dionysius: bot
