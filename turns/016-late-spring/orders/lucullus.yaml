moves:
  - {from: epirus, to: bruttium, strength: 3, by: sea}
proclamation: I am crossing to Bruttium for the oysters, and for no other reason.
