moves:
  - {side: thracians, from: epirus, to: attica, strength: 7}
  - {side: armenians, from: mysia, to: thracia, strength: 9}
standing:
  retreat_if_outnumbered_by: 2
  at_peace_with: [boar]
