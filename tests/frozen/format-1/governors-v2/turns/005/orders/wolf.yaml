list: polybian
hire:
  pikes: 1
