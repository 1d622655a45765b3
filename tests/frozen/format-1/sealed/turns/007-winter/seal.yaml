# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age10200ud6q585l5hxazfgedqqy8v40mv8d3rdgfhqyx7fceqf24qjsr7afum
commitment: b37178ca9c0221a2d89b06d470e29832f9ec10b56ed2a7094ff127b8b48acfe5
private_key: AGE-SECRET-KEY-190PXYU9VD2XEUZ9A3XM6VJGG6E3ZME05W5TFLZ7G69DW3ZX3W0SSADX36M
receipts:
  boar: 905f99b9-4d18a243-d7cc67c0-cb81c9cf
  eagle: beea59be-a5546979-c0e7eab2-f200a5c6
  wolf: 05b58d4e-955658c1-2de62131-685c853f
seed: 9d417e377a87404cbb51188f0513e3efc1c93a6e0db78a7c63b5434d02eb9faf
