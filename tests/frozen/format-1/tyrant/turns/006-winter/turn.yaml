closed: v1-0b1f7f6cfe9b6de2e02f74b1
