list: marian
hire:
  cavalry: 2
champion: true
