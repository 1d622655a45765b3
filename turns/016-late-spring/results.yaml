dice:
  sea/lucullus: 5
