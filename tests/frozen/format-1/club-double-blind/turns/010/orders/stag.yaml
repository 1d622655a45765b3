moves:
  - {army: stag-1, to: appleby}
  - {army: stag-scouts, to: otterthorpe}
