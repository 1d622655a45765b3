revision: 2
closed: v2-a5396d01697bcc5353cabf7a
