# Turn 1: Early Spring, 70 BC.
# deadline: Friday, 8 pm
closed: v1-c2a0c015e7d89d5fc8d0fdb7
