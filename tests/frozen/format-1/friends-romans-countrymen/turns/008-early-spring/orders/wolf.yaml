moves:
  - {from: etruria, to: aquileia, strength: 1}
  - {from: etruria, to: sardinia, strength: 3, by: sea}
  - {side: pirates, from: seleucis, to: cilicia, strength: 8}
decisions:
  meet/venetia/wolf: {retreat: aquileia}
  meet/macedon/wolf: {retreat: thessalonica}
