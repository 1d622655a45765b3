attacks: [rookton]
buy:
  - {item: scouts}
