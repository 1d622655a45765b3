# Turn 2: 109 BC.
# deadline: Friday, 8 pm
closed: v1-fc5105391f60488ac4d2a208
