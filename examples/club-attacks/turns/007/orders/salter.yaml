attacks: [blackwick]
buy:
  - {item: scouts}
