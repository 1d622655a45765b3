moves:
  - {side: pirates, from: macedon, to: epirus, strength: 9}
