# Turn 3: Summer, 397 BC.
# deadline: Friday, 8 pm
closed: v1-e913f47d30567f6e3f9eaac3
