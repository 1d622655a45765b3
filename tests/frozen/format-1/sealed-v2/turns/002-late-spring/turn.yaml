# Turn 2: Late Spring, 70 BC.
# deadline: Friday, 8 pm
closed: v2-722262517bdacd8e57351ec0
