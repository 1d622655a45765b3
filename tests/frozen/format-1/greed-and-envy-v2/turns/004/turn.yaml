closed: v2-0de7aea86097a813d7aa942a
