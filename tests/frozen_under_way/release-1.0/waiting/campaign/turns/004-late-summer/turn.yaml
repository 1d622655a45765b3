# Turn 4: Late Summer, 70 BC.
# deadline: Friday, 8 pm
closed: v1-15a6bac066ec4c5ea1d9e15f
