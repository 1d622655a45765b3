list: marian
hire:
  spears: 1
  bows: 1
