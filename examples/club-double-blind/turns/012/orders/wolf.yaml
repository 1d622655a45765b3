letters:
  - {to: boar, text: "Fires at Foxthorpe, and they are Heron's. Do not count on my staying at Drayhurst."}
