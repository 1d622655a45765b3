# Turn 2: Winter, 398 BC.
# deadline: Friday, 8 pm
closed: v1-ff2460036d6c17359761fd84
