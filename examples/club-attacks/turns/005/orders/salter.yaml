attacks: [glenton]
buy:
  - {item: scouts}
