dice:
  sea/lucullus: 1
  storm/lucullus: 5
  siege/antioch: 4
