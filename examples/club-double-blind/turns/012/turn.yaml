revision: 2
closed: v2-929a4a81abfb4d5fa97c3937
