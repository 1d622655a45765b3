moves:
  - {army: boar-1, to: birkencombe}
letters:
  - {to: wolf, text: "My pickets put Heron at Birkencombe. If you can get behind them, do it now."}
