moves:
  - {army: boar-scouts, to: pickwell}
  - {army: boar-1, to: maplehurst}
