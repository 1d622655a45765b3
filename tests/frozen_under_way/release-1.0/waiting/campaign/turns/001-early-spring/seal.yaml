# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1t8jx28hm4z2d4pz26yfkjjdffwxt78hnlhwgdvep65ryh9pktc5sm248s6
commitment: dd678edbb9589a4522ce04e285cc747d294f696ff04690cf05bcf453376571d9
private_key: AGE-SECRET-KEY-1S50CHRN7SGWJ0CVX6RMDK3GW9QU3U9E5QJ8C2CYLNLGL7M3TUXFQ2H3J3J
receipts:
  ann: f7967e65-ed876519-3b5ac857-dfa2f256
seed: a961ee4cdd4b5b4b2d4e2d0bedc4a7b00359f1c7585c735974c6e1eadba78bdc
