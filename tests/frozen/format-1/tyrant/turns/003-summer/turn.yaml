closed: v1-0512a6df4eb6eeaec2f5cdb6
