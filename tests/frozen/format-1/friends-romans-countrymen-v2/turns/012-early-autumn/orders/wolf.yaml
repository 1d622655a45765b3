moves:
  - {side: pirates, from: mysia, to: macedon, strength: 9, by: sea}
