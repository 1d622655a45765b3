list: marian
hire:
  warband: 1
