moves:
  - {from: macedon, to: mysia, strength: 3, by: sea}
