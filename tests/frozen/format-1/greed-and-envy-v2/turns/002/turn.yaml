closed: v2-6e49c3a23fea84c8b8dc5c38
