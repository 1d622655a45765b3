moves:
  - {from: ophanthe, to: galara}
