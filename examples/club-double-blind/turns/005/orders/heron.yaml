moves:
  - {army: heron-1, to: evenley}
