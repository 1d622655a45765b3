moves:
  - {from: epirus, to: athens, strength: 1}
  - {from: epirus, to: macedon, strength: 2}
  - {side: norici, from: liguria, to: etruria, strength: 5}
