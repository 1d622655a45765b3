# Turn 14: Winter, 392 BC.
# deadline: Friday, 8 pm
closed: v1-93b63716cb66c79d0506f248
