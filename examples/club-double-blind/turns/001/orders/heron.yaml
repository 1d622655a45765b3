detach:
  - {army: heron-1, to: foxthorpe, on_contact: halt, troops: horse}
moves:
  - {army: heron-1, to: applewell}
