attach:
  lycia: asia
