# Turn 6: Late Autumn, 70 BC.
# deadline: Friday, 8 pm
closed: v1-dbad11b5e1d8d48c625cc6a7
