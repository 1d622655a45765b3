attacks: [rookton]
buy:
  - {item: scouts}
  - {item: mercenaries}
