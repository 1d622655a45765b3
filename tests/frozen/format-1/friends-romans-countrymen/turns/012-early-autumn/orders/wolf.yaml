moves:
  - {from: latium, to: sicily, strength: 1, by: sea}
  - {from: venetia, to: liburnia, strength: 1}
  - {side: pirates, from: mysia, to: thracia, strength: 8}
