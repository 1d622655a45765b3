moves:
  - {from: rome, to: epirus, strength: 1, by: sea}
  - {side: pirates, from: macedon, to: ionia, strength: 9, by: sea}
standing:
  retreat_if_outnumbered_by: 4
