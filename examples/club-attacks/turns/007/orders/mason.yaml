attacks: [alderford]
buy:
  - {item: scouts}
  - {item: charter, at: millgate}
