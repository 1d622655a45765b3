closed: v2-dcc1a586caf51e8ba9b1c1fa
