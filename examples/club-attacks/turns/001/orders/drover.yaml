attacks: [blackham]
buy:
  - {item: scouts}
