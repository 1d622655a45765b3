moves:
  - {from: istanthe, via: [coranthe], to: akara}
offer_peace: [eagle]
