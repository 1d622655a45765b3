moves:
  - {side: thracians, from: liburnia, to: dalmatia, strength: 7}
  - {side: armenians, from: galatia, to: bithynia, strength: 9}
