revision: 2
closed: v2-d32d49e791207b02b82a5fce
