# Turn 11: Summer, 393 BC.
# deadline: Friday, 8 pm
closed: v1-ef155a20f55e1fffe130fba9
