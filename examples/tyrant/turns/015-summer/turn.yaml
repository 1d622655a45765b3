# Turn 15: Summer, 391 BC.
# deadline: Friday, 8 pm
closed: v1-4ac2012565cf5a033bda46f5
