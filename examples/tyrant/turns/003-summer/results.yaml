dice:
  homeland: 4
  reinforcement/1: 2
  reinforcement/2: 1
  campaigning: 4
  recovery/1: 2
  recovery/2: 3
  recovery/3: 9
  recovery/4: 1
decisions:
  move/dionysius: rhegium
battles:
  - at: rhegium
    winner: {side: magna-graecia, lost: 0}
    loser: {side: dionysius, lost: 4, troops: "3 Sp, Art"}
sources:
  homeland: machine
  reinforcement/1: machine
  reinforcement/2: machine
  move/dionysius: bot
  campaigning: machine
  battle/rhegium/dionysius/magna-graecia: diced
  recovery/1: machine
  recovery/2: machine
  recovery/3: machine
  recovery/4: machine
