moves:
  - {from: attica, to: mysia, strength: 10, by: sea}
