# Turn 6: Autumn, 219 BC.
# deadline: Friday, 8 pm
closed: v1-72b2ef0f6105a3393c39c113
