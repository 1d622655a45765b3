closed: v2-c2cb03d132ca70ac7de8ac08
