# Turn 5: 106 BC.
# deadline: Friday, 8 pm
closed: v1-9903e22c726fcc0b259d6157
