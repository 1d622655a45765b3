# Turn 5: Early Autumn, 70 BC.
# deadline: Friday, 8 pm
closed: v2-10dee7d54bd87e0d41a757c1
