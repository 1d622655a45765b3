moves:
  - {side: thracians, from: dalmatia, to: epirus, strength: 7}
  - {side: armenians, from: bithynia, to: mysia, strength: 9}
standing:
  retreat_if_outnumbered_by: 2
