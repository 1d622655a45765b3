list: marian
hire:
  spears: 1
