moves:
  - {army: stag-1, to: hazelworth}
scout:
  - {army: stag-1, to: pickwell}
letters:
  - {to: heron, text: I have reached Langthorpe and met nobody. Burn this.}
