# Turn 4: Late Summer, 70 BC.
# deadline: Friday, 8 pm
closed: v1-2b44d43607d2a5f68173f56e
