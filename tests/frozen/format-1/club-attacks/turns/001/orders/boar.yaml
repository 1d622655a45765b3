attacks: [tarnwick]
buy:
  - {item: scouts}
