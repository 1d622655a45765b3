# Turn 2: Late Spring, 70 BC.
# deadline: Friday, 8 pm
closed: v1-194099bf48a138a15ecc01ff
