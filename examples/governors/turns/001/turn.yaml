# Turn 1: 110 BC.
# deadline: Friday, 8 pm
closed: v1-8374d1d9ad528de872bf25f6
