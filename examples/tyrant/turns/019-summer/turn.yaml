# Turn 19: Summer, 389 BC.
# deadline: Friday, 8 pm
closed: v1-10da102ddfa677aecb642bc6
