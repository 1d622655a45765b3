# Turn 7: Winter, 70 BC.
# deadline: Friday, 8 pm
closed: v1-1335a4aceb31b8664e756638
