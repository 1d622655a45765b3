closed: v2-4d35d1e2e75de200bea3725c
