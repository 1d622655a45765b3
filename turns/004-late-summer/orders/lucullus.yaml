moves:
  - {from: macedon, to: mysia, strength: 5, by: sea}
