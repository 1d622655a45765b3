dice:
  siege/pisae/horse: 2
  siege/syracuse/boar: 6
  siege/leptis/eagle: 2
decisions:
  move/eagle:
    from: rome
    via: [capua]
    to: leptis
  move/wolf: hold
sources:
  siege/pisae/horse: machine
  siege/syracuse/boar: machine
  move/eagle: bot
  siege/leptis/eagle: machine
  move/wolf: bot
