moves:
  - {army: stag-1, to: chalden}
scout:
  - {army: stag-1, to: sedgeby}
