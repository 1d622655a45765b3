attacks: [deepgate]
buy:
  - {item: mercenaries}
