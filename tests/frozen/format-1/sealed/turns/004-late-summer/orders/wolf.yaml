moves:
  - {from: dalmatia, to: liburnia, strength: 1}
  - {from: dalmatia, to: rome, strength: 1, by: sea}
