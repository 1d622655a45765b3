attacks: [deepgate]
buy:
  - {item: scouts}
  - {item: mercenaries}
