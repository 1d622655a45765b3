moves:
  - {army: stag-1, to: thistlecombe}
  - {army: stag-scouts, to: appleby}
detach:
  - {army: stag-1, to: appleby, on_contact: halt, troops: horse}
