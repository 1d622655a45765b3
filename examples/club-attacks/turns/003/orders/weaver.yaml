attacks: [saltford]
buy:
  - {item: mercenaries}
  - {item: scouts}
