list: marian
hire:
  bows: 1
