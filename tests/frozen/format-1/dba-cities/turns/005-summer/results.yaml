decisions:
  move/wolf:
    from: carthage
    via: [utica]
    to: syracuse
  onward/syracuse/wolf: stop
  move/boar: hold
  move/eagle: {from: arelate, to: bibracte}
dice:
  sea/utica/syracuse/wolf: 1
  storm/utica/syracuse/wolf: 4
  siege/tolosa/boar: 6
  siege/bibracte/eagle: 1
sources:
  move/wolf: bot
  sea/utica/syracuse/wolf: machine
  storm/utica/syracuse/wolf: machine
  onward/syracuse/wolf: bot
  move/boar: bot
  siege/tolosa/boar: machine
  move/eagle: bot
  siege/bibracte/eagle: machine
