closed: v2-ecdc06769bc0e36d8cdc81a5
