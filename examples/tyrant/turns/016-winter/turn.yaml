# Turn 16: Winter, 391 BC.
# deadline: Friday, 8 pm
closed: v1-59ce36953b5e7ea65ecc0cca
