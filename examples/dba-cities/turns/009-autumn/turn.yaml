# Turn 9: Autumn, 218 BC.
# deadline: Friday, 8 pm
closed: v1-51194d8044defd2ec1e9e7f8
