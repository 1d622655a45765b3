# Turn 10: Winter, 394 BC.
# deadline: Friday, 8 pm
closed: v1-4bb20214dfba632af3dc1be4
