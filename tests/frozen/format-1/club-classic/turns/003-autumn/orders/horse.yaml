moves:
  - {from: galara, to: pelion}
