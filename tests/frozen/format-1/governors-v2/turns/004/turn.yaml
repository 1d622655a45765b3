closed: v2-4f3b79551501fddadd0bfc5d
