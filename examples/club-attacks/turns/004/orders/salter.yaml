attacks: [saltford]
buy:
  - {item: scouts}
  - {item: mercenaries}
