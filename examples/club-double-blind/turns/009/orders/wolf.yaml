moves:
  - {army: wolf-1, to: chalden}
