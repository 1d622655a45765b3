moves:
  - {from: ophanthe, via: [galara], to: pelion}
