# Turn 3: Early Summer, 70 BC.
# deadline: Friday, 8 pm
closed: v1-111d69d8fcece72f15886f49
