letters:
  - {to: stag, text: "My pickets put Boar at Evenley. If you can get behind them, do it now."}
