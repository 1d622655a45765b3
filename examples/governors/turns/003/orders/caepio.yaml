list: polybian
hire:
  elephant: 1
  cavalry: 1
