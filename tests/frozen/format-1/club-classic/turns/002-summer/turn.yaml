closed: v2-e5311026dda4f26da2fbbbc7
