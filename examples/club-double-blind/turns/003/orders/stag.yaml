moves:
  - {army: stag-1, to: nettleworth}
rejoin:
  - {army: stag-scouts}
letters:
  - {to: heron, text: "Fires at Appleby, and they are Boar's. Do not count on my staying at Thistlecombe."}
