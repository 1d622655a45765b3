# Turn 4: 107 BC.
# deadline: Friday, 8 pm
closed: v1-f2bb3bdedbb46c78b1283061
