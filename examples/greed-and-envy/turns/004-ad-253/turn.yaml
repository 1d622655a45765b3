# Turn 4: AD 253.
# deadline: Friday, 8 pm
closed: v1-84a8b3cd9328b5869229528d
