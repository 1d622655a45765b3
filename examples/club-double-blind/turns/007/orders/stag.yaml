scout:
  - {army: stag-1, to: pickwell}
moves:
  - {army: stag-1, to: evenley}
letters:
  - {to: heron, text: "My pickets put Boar at Appleby. If you can get behind them, do it now."}
