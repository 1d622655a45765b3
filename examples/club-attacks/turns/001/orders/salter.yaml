attacks: [crowbury]
buy:
  - {item: scouts}
