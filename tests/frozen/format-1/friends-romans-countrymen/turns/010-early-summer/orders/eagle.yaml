moves:
  - {from: rome, to: campania, strength: 1}
  - {side: thracians, from: dalmatia, to: liburnia, strength: 7}
  - {side: armenians, from: cilicia, to: galatia, strength: 9}
