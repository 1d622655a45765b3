list: marian
hire:
  spears: 1
  light-horse: 1
champion: true
