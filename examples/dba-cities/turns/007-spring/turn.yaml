# Turn 7: Spring, 218 BC.
# deadline: Friday, 8 pm
closed: v1-e530691a8ef673b6d747cd43
