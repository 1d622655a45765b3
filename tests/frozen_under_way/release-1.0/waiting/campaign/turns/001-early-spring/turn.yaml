# Turn 1: Early Spring, 70 BC.
# deadline: Friday, 8 pm
closed: v1-45165d99a240d91aa4c86e4b
