# Turn 9: Summer, 394 BC.
# deadline: Friday, 8 pm
closed: v1-fff7f55d0462ddca92aaea94
