# Turn 1: Spring, 220 BC.
# deadline: Friday, 8 pm
closed: v1-6d44769d20dad5376f1b6dd4
