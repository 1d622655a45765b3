attacks: [netherham]
buy:
  - {item: scouts}
