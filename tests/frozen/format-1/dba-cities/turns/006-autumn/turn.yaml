closed: v1-92fcd4f5d84e8d771ad8d7b9
