attacks: [longbury]
buy:
  - {item: scouts}
  - {item: mercenaries}
