attacks: [alderford]
buy:
  - {item: scouts}
  - {item: mercenaries}
