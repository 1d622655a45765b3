# Turn 6: Winter, 396 BC.
# deadline: Friday, 8 pm
closed: v1-f7ff65b17449dd9cf7f5c012
