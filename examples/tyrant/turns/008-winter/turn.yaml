# Turn 8: Winter, 395 BC.
# deadline: Friday, 8 pm
closed: v1-21dbbdb805145dcb629cd1b0
