# Turn 2: Summer, 220 BC.
# deadline: Friday, 8 pm
closed: v1-2914c354b7029cbe53888e5f
