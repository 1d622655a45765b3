revision: 2
closed: v2-a8e5293a0f084a8c140aa7a3
