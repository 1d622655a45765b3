moves:
  - {from: etruria, to: rome, strength: 1, by: sea}
  - {from: aquileia, to: liguria, strength: 1}
  - {side: pirates, from: bithynia, to: mysia, strength: 8}
standing:
  retreat_if_outnumbered_by: 5
  at_peace_with: [eagle]
decisions:
  meet/venetia/wolf: {retreat: aquileia}
