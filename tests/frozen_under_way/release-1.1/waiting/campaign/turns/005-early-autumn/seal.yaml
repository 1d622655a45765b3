# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age13y53seattr74f0uqervpatjrazak4qc2x35jms07vhyuv9flk4gsm2x200
commitment: db76222e5fc0f30b24b66d6a1cc36b6ef75bfae6fcc183aff2cdbd0c986b004b
private_key: AGE-SECRET-KEY-1MSFFN2T7L583S3DUT5Q8P0APZV29AZAZAP3TFCUQRGSALDGJR5AS2GF5CL
receipts: {}
seed: c22d1bf9cae52b0f5978d730564f5dab99a871a92b6045f701f19afb803acfd2
