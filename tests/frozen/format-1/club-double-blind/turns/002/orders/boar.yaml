moves:
  - {army: boar-1, to: appleby}
