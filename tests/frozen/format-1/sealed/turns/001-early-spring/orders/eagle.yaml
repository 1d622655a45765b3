moves:
  - {from: lusitania, invade: iberians, strength: 9}
activate:
  nation: thracians
  region: macedon
standing:
  retreat_if_outnumbered_by: 5
  at_peace_with: [wolf]
