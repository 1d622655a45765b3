# Turn 4: Spring, 219 BC.
# deadline: Friday, 8 pm
closed: v1-5ce62f4b1bfe069112d57880
