list: polybian
senate: 1
hire:
  bows: 1
