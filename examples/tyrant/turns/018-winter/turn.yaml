# Turn 18: Winter, 390 BC.
# deadline: Friday, 8 pm
closed: v1-557ff554a56e94d61e701a70
