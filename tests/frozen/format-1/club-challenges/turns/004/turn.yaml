closed: v2-6f1db5ae4ae5f563d2d2996a
