# Turn 2: Late Spring, 70 BC.
# deadline: Friday, 8 pm
closed: v2-0c9fece77aea74d2a7c61e81
