# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1wygwgs0j9kteeu3slx2rltv3fjxjqdty3sph6z9gl52gu33chdnq0ds89a
commitment: 2ff11d10e18aaaa5096095393b5172ef2aff4a18bc020b6db4df222c8c64a94b
first_lock:
  private_key: AGE-SECRET-KEY-1GM355GDCZE2Q0KZ5ETPN25DGK57PSL4XMDJMP29PMD5A0NPHGD7SNNL3W6
  receipts: {cyd: 6e4b291d-410b31dc-d828f8ed-4145ee6a}
private_key: AGE-SECRET-KEY-1748VLY42RYRR0MFNSTM29S3HR5M37L7HX4NXXC8NUKHKA2K4VQDS479GMT
receipts:
  ann: 150775dc-287f5099-ef973989-4a1c7235
  bob: c7f17b0f-37017e2c-2943db7c-10f4afa9
  cyd: 5d10260e-a3766f76-10fba61e-bb8095ba
seed: c91c320a3913cbf4a196e5f94e2b4f42022a6482c891c99766e9326c2e639f94
