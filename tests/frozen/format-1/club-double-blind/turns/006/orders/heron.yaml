rejoin:
  - {army: heron-scouts}
moves:
  - {army: heron-1, to: appleby}
letters:
  - {to: stag, text: "Boar has been seen at Appleby. I am at Maplehurst, and could do with your horse."}
