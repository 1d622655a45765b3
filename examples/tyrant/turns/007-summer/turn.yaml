# Turn 7: Summer, 395 BC.
# deadline: Friday, 8 pm
closed: v1-1a141067ff2b11e4ede5069b
