# Turn 3: Early Summer, 70 BC.
# deadline: Friday, 8 pm
closed: v2-313e1034e32beac8b8cc1c46
