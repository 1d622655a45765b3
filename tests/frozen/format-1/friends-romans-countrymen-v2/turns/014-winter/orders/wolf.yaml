moves:
  - {side: pirates, from: epirus, to: venetia, strength: 9, by: sea}
