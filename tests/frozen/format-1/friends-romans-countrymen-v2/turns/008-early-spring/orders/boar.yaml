moves:
  - {from: epirus, to: rome, strength: 3, by: sea}
