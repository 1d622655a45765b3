attacks: [alderford]
buy:
  - {item: scouts}
