closed: v1-6bc506a9efa86d0942fabc2f
