list: polybian
hire:
  warband: 1
