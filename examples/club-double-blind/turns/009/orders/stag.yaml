moves:
  - {army: stag-1, to: appleby}
letters:
  - {to: heron, text: "Fires at Drayhurst, and they are Boar's. Do not count on my staying at Chalden."}
