moves:
  - {from: dalmatia, to: liburnia, strength: 1}
  - {from: dalmatia, to: venetia, strength: 2, by: sea}
decisions:
  meet/macedon/wolf: {retreat: thessalonica}
