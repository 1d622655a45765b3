list: polybian
hire:
  spears: 1
champion: true
