attacks: [deepton]
buy:
  - {item: scouts}
  - {item: mercenaries}
