moves:
  - {army: wolf-scouts, to: thistleley}
  - {army: wolf-1, to: appleby}
letters:
  - {to: boar, text: "Stag has been seen at Hazelworth. I am at Kirkcombe, and could do with your horse."}
