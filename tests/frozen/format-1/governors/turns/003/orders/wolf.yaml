list: marian
hire:
  warband: 2
