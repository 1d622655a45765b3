decisions:
  happened:
    armies: {eagle-1: fernholt, wolf-1: coldwold, boar-1: kingswold}
    owners: {fernholt: eagle, coldwold: wolf, kingswold: boar}
sources:
  happened: bot
