# Turn 7: Winter, 70 BC.
# deadline: Friday, 8 pm
closed: v2-183a511f94194f69ec079dca
