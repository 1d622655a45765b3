dice:
  homeland: 1
  levy/1: 5
  levy/2: 1
  levy/3: 5
  campaigning: 5
decisions:
  move/eagle: morgantina
battles:
  - at: morgantina
    winner: {side: sicels, lost: 3}
    loser: {side: eagle, lost: 4, troops: "3 Sp, Ax"}
sources:
  homeland: machine
  levy/1: machine
  levy/2: machine
  levy/3: machine
  move/eagle: bot
  campaigning: machine
  battle/morgantina/eagle/sicels: diced
