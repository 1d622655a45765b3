closed: v2-c3e56460f4387feecbf4d95e
