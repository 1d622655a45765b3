# Turn 2: AD 251.
# deadline: Friday, 8 pm
closed: v1-19bebdee9d00b81c22b8dbf9
