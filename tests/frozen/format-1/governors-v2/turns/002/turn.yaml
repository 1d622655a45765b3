closed: v2-4e4a4bfddc2299f494523fd7
