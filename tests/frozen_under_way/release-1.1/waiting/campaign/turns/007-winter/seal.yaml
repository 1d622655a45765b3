# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.
key: age1emxf6pwv3n2egr3skf5ph8zaf090f7ef0uj2f9aer74vfjlfzqyss3v3a2
commitment: 51f49d324e14dfcd5dd26bc8f01a2f3ac50bdfe70c6fa23db4288986b55ace4d
private_key: AGE-SECRET-KEY-1V28TYXL0TFMR6N0KV9T8LHFA5LV8GQL5RRYHHNQ3WRLSATQ4G8LQAPMYF4
receipts: {}
