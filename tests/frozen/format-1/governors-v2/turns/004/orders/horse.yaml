list: marian
senate: 1
hire:
  bows: 1
