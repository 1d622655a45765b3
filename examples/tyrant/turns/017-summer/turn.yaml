# Turn 17: Summer, 390 BC.
# deadline: Friday, 8 pm
closed: v1-bcf90b4ede465cdac6d15936
