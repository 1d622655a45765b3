list: polybian
hire:
  light-horse: 1
  pikes: 1
champion: true
