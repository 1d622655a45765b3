contingents:
  - {to: tessary}
give_leave: [tessary]
moves:
  - {from: akanthe, to: kythion}
