letters:
  - {to: stag, text: "Boar has been seen at Foxby. I am at Garscombe, and could do with your horse."}
