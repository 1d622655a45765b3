# Turn 1: Early Spring, 70 BC.
# deadline: Friday, 8 pm
unlocked: [Ann's mail was late.]
closed: v2-20ff2f2a32c61844d8e06eb1
