letters:
  - {to: stag, text: "Fires at Chalthorpe, and they are Boar's. Do not count on my staying at Maplehurst."}
