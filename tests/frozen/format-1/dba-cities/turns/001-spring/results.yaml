dice:
  centre: [wolf, horse, boar, eagle]
  order: [eagle, wolf, boar, horse]
  siege/leptis/eagle: 1
  siege/utica/boar: 2
  sea/tolosa/syracuse/horse: 5
  siege/syracuse/horse: 2
decisions:
  move/eagle:
    from: rome
    via: [capua]
    to: leptis
  defend/leptis/wolf: siege
  move/horse:
    from: bibracte
    via: [tolosa]
    to: syracuse
sources:
  centre: machine
  order: machine
  move/eagle: bot
  defend/leptis/wolf: bot
  siege/leptis/eagle: machine
  siege/utica/boar: machine
  move/horse: bot
  sea/tolosa/syracuse/horse: machine
  siege/syracuse/horse: machine
