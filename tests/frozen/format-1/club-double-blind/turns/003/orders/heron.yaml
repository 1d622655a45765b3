scout:
  - {army: heron-1, to: evenley}
moves:
  - {army: heron-1, to: willowthorpe}
