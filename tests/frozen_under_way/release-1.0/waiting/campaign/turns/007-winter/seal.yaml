# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age18vq2vrnz2xf2t8t2dt0jrmu6gq24suxxhzu4e8rl5dzjns84ap0q33gr9l
commitment: 1e147ae505adf842e7b87d46bdc53526a6e1f1d5b8988208f69bd5228ace2b1f
private_key: AGE-SECRET-KEY-1C3Y8GHXE6DHGNL9SGPKT0ZXV0NSDE27MC2L8DWXLUD7NW4K6GK9QHL4E6D
receipts: {}
