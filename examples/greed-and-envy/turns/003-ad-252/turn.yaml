# Turn 3: AD 252.
# deadline: Friday, 8 pm
closed: v1-18691ca3c8d3fea55a57770e
