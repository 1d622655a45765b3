# Turn 3: 108 BC.
# deadline: Friday, 8 pm
closed: v1-c7bc51da2708a9244370aad5
