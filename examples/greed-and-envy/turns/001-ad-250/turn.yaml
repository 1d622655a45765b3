# Turn 1: AD 250.
# deadline: Friday, 8 pm
closed: v1-952ef6399c1ad843e5ed6167
