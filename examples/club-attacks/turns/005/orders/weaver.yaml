attacks: [crowbury]
buy:
  - {item: scouts}
  - {item: mercenaries}
