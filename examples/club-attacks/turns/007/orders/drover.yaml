attacks: [alderford]
buy:
  - {item: mercenaries}
