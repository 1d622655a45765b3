# Turn 5: Early Autumn, 70 BC.
# deadline: Friday, 8 pm
closed: v1-656762bb9ea6a7461620b6f0
