attacks: [eastham]
buy:
  - {item: scouts}
