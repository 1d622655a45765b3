# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1t8jx28hm4z2d4pz26yfkjjdffwxt78hnlhwgdvep65ryh9pktc5sm248s6
commitment: dd678edbb9589a4522ce04e285cc747d294f696ff04690cf05bcf453376571d9
