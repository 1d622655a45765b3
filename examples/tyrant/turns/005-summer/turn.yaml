# Turn 5: Summer, 396 BC.
# deadline: Friday, 8 pm
closed: v1-28c5393c0583f50793b78e1d
