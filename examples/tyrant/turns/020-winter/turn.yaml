# Turn 20: Winter, 389 BC.
# deadline: Friday, 8 pm
closed: v1-f47b37c58fcc836b976573cf
