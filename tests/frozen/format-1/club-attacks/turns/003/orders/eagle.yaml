attacks: [alderford]
buy:
  - {item: mercenaries}
  - {item: scouts}
