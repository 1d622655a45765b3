# Turn 13: Summer, 392 BC.
# deadline: Friday, 8 pm
closed: v1-f6b2b0fd22576000f9ec904a
