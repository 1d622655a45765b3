# Turn 7: Winter, 70 BC.
# deadline: Friday, 8 pm
received: [plan/ann]
