# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1y8l6wktft38jhqfv73t42ev8n0gmajv5wkqhtx9qcq5vpzpyf35sd4zclf
commitment: aa0a2407170d3ce6852031f57bb64e09f5d5b2e1ce348b7bad58626ef3257906
private_key: AGE-SECRET-KEY-1V3WVZKXHY8X22WPYACH44L2CSK42DRUVU9YCPR04H5M2DA22LHGSSEUEQN
receipts:
  boar: c4d7c96c-3462f4ec-eab32bb0-abd190d3
  eagle: 7447ed00-e11c4eb7-54dc5e57-d3be60f2
  wolf: 2a35c604-5e87ef0c-13fa0579-64520f15
seed: da7162a91076b1b39bd1cfa760d71cb670e9a353191e4baf1e02e80d7faf59b4
