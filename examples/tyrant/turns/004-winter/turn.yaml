# Turn 4: Winter, 397 BC.
# deadline: Friday, 8 pm
closed: v1-23493f40dfeb7eba47155074
