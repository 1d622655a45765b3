moves:
  - {army: wolf-scouts, to: applewell}
  - {army: wolf-1, to: appleby}
letters:
  - {to: boar, text: "Heron has been seen at Drayhurst. I am at Evenley, and could do with your horse."}
