# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1kzr4939sjfqmjg3qtck5aa4zrpezqtdg6qjny58xrvyccsndavqs6v098q
commitment: 669ae20498388be28de830dbd3ded830952cac541f973f1de66bdedead6cf6f3
private_key: AGE-SECRET-KEY-17C95J3NTD8PPMZ8532G5N5W0HA4V6YEE9AWUN3PXHCTT7VMGX3ZQ9EMRGD
receipts: {}
seed: 58f27fba2be92789bc0510d634905256312559a9bcd5297012654b22c2990e14
