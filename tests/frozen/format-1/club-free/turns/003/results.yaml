decisions:
  happened:
    armies: {eagle-1: hawmere, wolf-1: dunfield, boar-1: kingswold}
    owners: {hawmere: eagle, dunfield: wolf}
sources:
  happened: bot
