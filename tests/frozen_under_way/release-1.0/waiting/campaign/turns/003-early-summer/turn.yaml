# Turn 3: Early Summer, 70 BC.
# deadline: Friday, 8 pm
closed: v1-38e27d833ab4cdf57faf567e
