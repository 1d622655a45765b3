attacks: [ironwick]
buy:
  - {item: mercenaries}
  - {item: scouts}
