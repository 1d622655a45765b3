# Turn 3: Early Summer, 70 BC.
# deadline: Friday, 8 pm
closed: v2-13bbbba1180f3ec1ab4372ac
