moves:
  - {from: macedon, to: thessaly, strength: 2}
standing:
  retreat_to: [thessaly, macedon]
