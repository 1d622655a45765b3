moves:
  - {army: stag-horse, to: maplehurst}
letters:
  - {to: heron, text: "Boar has been seen at Birkencombe. I am at Kirkcombe, and could do with your horse."}
