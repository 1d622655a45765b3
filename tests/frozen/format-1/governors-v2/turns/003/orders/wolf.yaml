list: marian
hire:
  bows: 1
  spears: 1
champion: true
