# Turn 5: Early Autumn, 70 BC.
# deadline: Friday, 8 pm
closed: v1-0645cbadf40918aa5a7e3a36
