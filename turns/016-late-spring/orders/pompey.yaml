moves:
  - {from: liguria, to: etruria, strength: 7}
proclamation: I come to Italy as the Senate’s servant. The seven legions are for carrying my luggage.
