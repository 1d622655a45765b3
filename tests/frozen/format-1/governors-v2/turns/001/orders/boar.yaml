list: marian
hire:
  auxilia: 1
