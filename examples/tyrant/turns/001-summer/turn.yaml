# Turn 1: Summer, 398 BC.
# deadline: Friday, 8 pm
closed: v1-6241940c04abf8346348d7bc
