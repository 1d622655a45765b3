list: marian
hire:
  bows: 1
champion: true
