moves:
  - {side: pirates, from: cilicia, to: seleucis, strength: 8}
