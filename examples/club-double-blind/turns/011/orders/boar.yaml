moves:
  - {army: boar-1, to: foxthorpe}
letters:
  - {to: wolf, text: "Fires at Foxthorpe, and they are Heron's. Do not count on my staying at Maplehurst."}
