detach:
  - {army: stag-1, to: hazelworth, on_contact: halt, troops: horse}
moves:
  - {army: stag-1, to: hazelworth}
rejoin:
  - {army: stag-scouts}
