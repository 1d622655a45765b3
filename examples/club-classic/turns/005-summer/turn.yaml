closed: v2-8eb34b02b5665855eafd6b78
