# Turn 3: Autumn, 220 BC.
# deadline: Friday, 8 pm
closed: v1-0755236b4c51a5ebf1904a79
