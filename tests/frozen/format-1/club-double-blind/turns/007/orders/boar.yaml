letters:
  - {to: wolf, text: "Heron has been seen at Applehurst. I am at Evenley, and could do with your horse."}
