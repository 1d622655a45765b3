moves:
  - {side: pirates, from: seleucis, to: cilicia, strength: 8}
