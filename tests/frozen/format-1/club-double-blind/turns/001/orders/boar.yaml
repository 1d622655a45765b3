moves:
  - {army: boar-1, to: maplehurst}
letters:
  - {to: wolf, text: "All quiet at Willowthorpe, which I do not like. What have you seen?"}
