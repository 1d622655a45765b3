moves:
  - {army: stag-1, to: appleby}
letters:
  - {to: heron, text: "Wolf has been seen at Appleby. I am at Chalden, and could do with your horse."}
