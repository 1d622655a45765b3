# Turn 12: Winter, 393 BC.
# deadline: Friday, 8 pm
closed: v1-1fc76fd0ef9b591178366ad1
