attacks: [millgate]
buy:
  - {item: mercenaries}
  - {item: scouts}
