# Turn 2: Late Spring, 70 BC.
# deadline: Friday, 8 pm
closed: v1-9c16f89b975abad9b3cf0265
