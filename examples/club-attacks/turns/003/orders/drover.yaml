attacks: [deepgate]
buy:
  - {item: mercenaries}
  - {item: scouts}
