moves:
  - {from: contestania, to: tarraconensis, strength: 2}
  - {from: contestania, to: celtiberia, strength: 1}
activate:
  nation: pannonians
  region: dalmatia
standing:
  retreat_if_outnumbered_by: 2
