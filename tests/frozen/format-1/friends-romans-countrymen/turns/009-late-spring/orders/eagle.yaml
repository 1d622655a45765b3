moves:
  - {from: corsica, to: rome, strength: 2, by: sea}
  - {side: armenians, from: cappadocia, to: cilicia, strength: 9}
