moves:
  - {from: galara, to: ophanthe}
