moves:
  - {army: wolf-1, to: chalden}
letters:
  - {to: boar, text: "My pickets put Heron at Chalthorpe. If you can get behind them, do it now."}
