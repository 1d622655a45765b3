closed: v1-a58fcd612e26ef717d26762b
