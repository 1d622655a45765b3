# The map that is made for 3 to 6 players: realms round an inland sea, clockwise, with an island in the middle.
# It is a diagram of our own, and borrows only its names from the real world.
# A realm is on the map from `seats` players up, and its `army` is the sample list that suits it.
centre: syracuse
realms:
  - {seats: 3, capital: rome, cities: [pisae, capua], army: polybian-romans}
  - {seats: 6, capital: kabyle, cities: [serdica, bizye], army: thracians}
  - {seats: 5, capital: amasia, cities: [sinope, zela], army: pontics}
  - {seats: 3, capital: carthage, cities: [leptis, utica], army: carthaginians}
  - {seats: 4, capital: numantia, cities: [gades, ilerda], army: iberians}
  - {seats: 3, capital: bibracte, cities: [tolosa, arelate], army: gauls}
