attacks: [highford]
buy:
  - {item: scouts}
