# Turn 8: Summer, 218 BC.
# deadline: Friday, 8 pm
closed: v1-ca3c19e89507cfe398795de3
