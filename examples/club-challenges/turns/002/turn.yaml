closed: v2-aea1aa7b98641cd2a9d0faa3
