decisions:
  move/ducarius: {from: leptis, to: carthage}
dice:
  siege/carthage/ducarius: 1
sources:
  move/ducarius: bot
  siege/carthage/ducarius: machine
