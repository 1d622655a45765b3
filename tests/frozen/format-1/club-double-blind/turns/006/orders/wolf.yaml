scout:
  - {army: wolf-1, to: maplewell}
moves:
  - {army: wolf-1, to: foxthorpe}
  - {army: wolf-horse, to: hazelworth}
letters:
  - {to: boar, text: "Fires at Maplehurst, and they are Heron's. Do not count on my staying at Appleby."}
