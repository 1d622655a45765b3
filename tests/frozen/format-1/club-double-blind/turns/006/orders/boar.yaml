scout:
  - {army: boar-1, to: nettleworth}
moves:
  - {army: boar-1, to: maplehurst}
