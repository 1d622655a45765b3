contingents:
  - {to: tessary}
give_leave: [tessary]
