closed: v2-e013d949c36b5a922c01ba7f
