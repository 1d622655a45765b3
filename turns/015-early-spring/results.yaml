dice:
  activate/caesar: 3
