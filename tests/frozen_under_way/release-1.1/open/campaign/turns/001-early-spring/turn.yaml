# Turn 1: Early Spring, 70 BC.
# deadline: Friday, 8 pm
