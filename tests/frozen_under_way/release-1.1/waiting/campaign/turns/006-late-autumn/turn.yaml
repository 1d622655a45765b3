# Turn 6: Late Autumn, 70 BC.
# deadline: Friday, 8 pm
closed: v2-08f791f7097d1e6548abc535
