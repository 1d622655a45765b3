# Turn 1: Early Spring, 70 BC.
# deadline: Friday, 8 pm
closed: v2-bfbc3607bceacb7fa2c316bb
