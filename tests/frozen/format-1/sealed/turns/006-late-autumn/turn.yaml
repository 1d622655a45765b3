# Turn 6: Late Autumn, 70 BC.
# deadline: Friday, 8 pm
closed: v1-2aa1b6849389a241d225f33e
