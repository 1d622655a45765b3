# Turn 4: Late Summer, 70 BC.
# deadline: Friday, 8 pm
closed: v2-7235bb78d716b42907301a34
