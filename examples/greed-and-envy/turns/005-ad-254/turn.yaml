# Turn 5: AD 254.
# deadline: Friday, 8 pm
closed: v1-ebb5221ccf4671bdce99d4c2
