# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1p4vm0td3q7w4kq04v6uj455h3lju2tpwq5ksm2y532lemnm3a9zqsqfe4v
commitment: 7688aed73f508bb7a8ff0e924db0e20743d712335530c38482f31b9e99c9972a
private_key: AGE-SECRET-KEY-106ZH6T45CGTWDHKJ3LQZFFETXNVXJX4JSSSGGW763XK6RUL7WJUQ9HE729
receipts:
  bob: d937189a-bab1317c-f849ec1c-65663dea
seed: cbeee0b893c60283bc38fea966addcd1ab3b86f7774ef98b6c99aa62c18a4b96
