moves:
  - {from: rhegium, to: katane}
