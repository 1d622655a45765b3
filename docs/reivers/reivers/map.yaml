# The Anglo-Scottish border. `at` is [longitude, latitude]. The roads are invented, and `rough` ones cross the hills.
places:
  dumfries: {at: [-3.61, 55.07], roads: [annan, moffat]}
  moffat: {at: [-3.44, 55.33], rough: [hawick, langholm]}
  annan: {at: [-3.26, 54.99], roads: [langholm, carlisle]}
  langholm: {at: [-3.00, 55.15], roads: [hawick, bewcastle]}
  hawick: {at: [-2.79, 55.42], roads: [jedburgh, kelso]}
  kelso: {at: [-2.43, 55.60], roads: [jedburgh, wooler]}
  jedburgh: {at: [-2.55, 55.48], rough: [otterburn, wooler]}
  wooler: {at: [-2.01, 55.55], roads: [alnwick]}
  alnwick: {at: [-1.71, 55.41], roads: [otterburn]}
  otterburn: {at: [-2.18, 55.23], roads: [hexham], rough: [bewcastle]}
  hexham: {at: [-2.10, 54.97], roads: [bewcastle, carlisle]}
  bewcastle: {at: [-2.68, 55.06]}
  carlisle: {at: [-2.93, 54.89]}
