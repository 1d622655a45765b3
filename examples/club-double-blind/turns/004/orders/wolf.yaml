moves:
  - {army: wolf-1, to: evenley}
detach:
  - {army: wolf-1, to: chalden, on_contact: halt, troops: horse}
rejoin:
  - {army: wolf-scouts}
letters:
  - {to: boar, text: "My pickets put Heron at Applewell. If you can get behind them, do it now."}
