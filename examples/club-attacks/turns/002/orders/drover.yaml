attacks: [westbury]
buy:
  - {item: scouts}
