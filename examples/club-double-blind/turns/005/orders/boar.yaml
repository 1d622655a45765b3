moves:
  - {army: boar-1, to: appleby}
letters:
  - {to: wolf, text: "Fires at Drayhurst, and they are Heron's. Do not count on my staying at Evenley."}
