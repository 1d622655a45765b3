# Turn 5: Summer, 219 BC.
# deadline: Friday, 8 pm
closed: v1-6f54d71c2effee35ed654a2a
