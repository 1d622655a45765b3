# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1d09xexnra4jy5fet7qhw7tvqc8snrvs3ha6qyh85sp7f70sq8aasg9l70j
commitment: 93534837908ba7d5bd70e3e39c1c9262e0b8fcbde00cdae96deb9f6456449406
private_key: AGE-SECRET-KEY-1FU0AETLQRL2V3Z5PN76VELXHH2HP8803V492FWH2E8A70WWH5KHQJKYFXP
receipts:
  boar: 462f936c-b7d26a81-a2682ef0-e94a71fa
  eagle: d3e5d58c-f0e5642a-a41be38a-eabd4d2f
  wolf: 8edb5bb0-7c8a455f-793d1f70-82b542c0
seed: 448d6d300dbfaf88e3897d01bb8aeb789f048c2ad1b1723a2e48066a07d23a37
