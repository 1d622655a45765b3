# Turn 6: Late Autumn, 70 BC.
# deadline: Friday, 8 pm
closed: v2-28d04a511b01de6a4e381b79
