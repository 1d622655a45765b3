# Turn 5: Early Autumn, 70 BC.
# deadline: Friday, 8 pm
closed: v2-1525626cf9745f1d37bebbca
