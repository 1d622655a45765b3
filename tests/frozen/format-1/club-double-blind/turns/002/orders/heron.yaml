moves:
  - {army: heron-horse, to: appleby}
letters:
  - {to: stag, text: "My pickets put Boar at Maplehurst. If you can get behind them, do it now."}
