attacks: [oldstead]
buy:
  - {item: scouts}
