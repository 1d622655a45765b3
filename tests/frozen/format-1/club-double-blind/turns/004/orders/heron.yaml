moves:
  - {army: heron-scouts, to: pickcombe}
  - {army: heron-1, to: thistleley}
letters:
  - {to: stag, text: "Fires at Appleby, and they are Boar's. Do not count on my staying at Willowthorpe."}
