moves:
  - {from: bruttium, to: attica, strength: 2, by: sea}
  - {side: pirates, from: ionia, to: mysia, strength: 9}
standing:
  retreat_if_outnumbered_by: 5
