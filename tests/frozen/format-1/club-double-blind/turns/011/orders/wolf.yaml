moves:
  - {army: wolf-scouts, to: inkby}
