# Turn 4: Late Summer, 70 BC.
# deadline: Friday, 8 pm
closed: v2-f2af9958221ef6922b98ae4c
