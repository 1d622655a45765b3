closed: v2-2adf0e18211fa0cd55ceef9d
