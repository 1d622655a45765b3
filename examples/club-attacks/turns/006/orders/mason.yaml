attacks: [fairstead]
buy:
  - {item: mercenaries}
  - {item: scouts}
