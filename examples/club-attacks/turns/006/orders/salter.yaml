attacks: [blackwick]
buy:
  - {item: scouts}
  - {item: mercenaries}
