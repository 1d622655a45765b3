moves:
  - {army: boar-1, to: chalthorpe}
letters:
  - {to: wolf, text: "My pickets put Heron at Chalthorpe. If you can get behind them, do it now."}
