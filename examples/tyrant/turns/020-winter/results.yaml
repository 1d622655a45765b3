dice:
  uprising: 1
  homeland: 2
  levy/1: 1
  levy/2: 3
  levy/3: 5
  campaigning: 4
  recovery/1: 3
  recovery/2: 8
  recovery/3: 10
decisions:
  move/dionysius: carthago
battles:
  - at: carthago
    winner: {side: dionysius, lost: 3, troops: "Sp, Wb, Art"}
    loser: {side: carthaginians, lost: 4}
sources:
  uprising: machine
  homeland: machine
  levy/1: machine
  levy/2: machine
  levy/3: machine
  move/dionysius: bot
  campaigning: machine
  battle/carthago/carthaginians/dionysius: diced
  recovery/1: machine
  recovery/2: machine
  recovery/3: machine
