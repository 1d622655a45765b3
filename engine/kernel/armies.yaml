# Sample troop lists, general first. The rule sets' own lists are lost, so each twelve is a model-made pick.
# Book numbers, terrain and aggression are DBA 3.0's, from the transcription in beckerdo/DBAArmy, not checked
# against the book. The pirates are wholly ours. A campaign replaces any of them under `armies`.
marian-romans: {name: Marian Romans, book: II/49, terrain: arable, aggression: 3, troops: "Cv, LH, 7 Bd, Ax, 2 Ps"}
polybian-romans: {name: Polybian Romans, book: II/33, terrain: arable, aggression: 3, troops: "2 Cv, 6 Bd, 2 Sp, 2 Ps"}
iberians: {name: Iberians, book: II/39, terrain: arable, aggression: 0, troops: "Cv, LH, 6 Ax, 4 Ps"}
gauls: {name: Gauls, book: II/11, terrain: arable, aggression: 3, troops: "3 Cv, 8 Wb, Ps"}
norici: {name: Norici, book: II/11, terrain: arable, aggression: 3, troops: "3 Cv, 8 Wb, Ps"}
britons: {name: Britons, book: II/53, terrain: arable, aggression: 0, troops: "4 LCh, 2 LH, 5 Wb, Ps"}
germans: {name: Germans, book: II/47, terrain: forest, aggression: 2, troops: "2 Cv, 9 Wb, Ps"}
pannonians: {name: Pannonians, book: I/47, terrain: hilly, aggression: 3, troops: "LH, 9 Ax, 2 Ps"}
illyrians: {name: Illyrians, book: I/47, terrain: hilly, aggression: 3, troops: "LH, 9 Ax, 2 Ps"}
thracians: {name: Thracians, book: I/48, terrain: hilly, aggression: 1, troops: "Cv, 3 LH, 6 Ax, 2 Ps"}
dacians: {name: Dacians, book: II/52, terrain: hilly, aggression: 1, troops: "Cv, LH, 6 Wb, 2 Bd, 2 Ps"}
numidians: {name: Numidians, book: II/40, terrain: hilly, aggression: 1, troops: "5 LH, El, 2 Ax, 4 Ps"}
moors: {name: Moors, book: II/40, terrain: hilly, aggression: 1, troops: "5 LH, El, 2 Ax, 4 Ps"}
galatians: {name: Galatians, book: II/30, terrain: arable, aggression: 4, troops: "LCh, 2 Cv, 8 Wb, Ps"}
pontics: {name: Pontics, book: II/48, terrain: arable, aggression: 3, troops: "Cv, Kn, LH, SCh, 4 Pk, 3 Ax, Ps"}
armenians: {name: Armenians, book: II/28, terrain: hilly, aggression: 1, troops: "2 Kn, 4 LH, 4 Ax, 2 Ps"}
parthians: {name: Parthians, book: II/37, terrain: steppe, aggression: 2, troops: "4 Kn, 8 LH"}
arabs: {name: Arabs, book: II/23, terrain: dry, aggression: 3, troops: "2 LH, 3 Cm, 4 Bd, Bw, 2 Ps"}
blemmyes: {name: Blemmyes, book: II/55, terrain: dry, aggression: 2, troops: "4 Cv, 4 Bw, 4 Sp"}
slaves: {name: Slaves, book: II/45, terrain: arable, aggression: 0, troops: "4 Bd, 6 Ax, 2 Ps"}
pirates: {name: Pirates, terrain: littoral, aggression: 2, troops: "2 Bd, 6 Ax, 4 Ps"}
syracusans: {name: Syracusans, book: II/9, terrain: littoral, aggression: 2, troops: "Cv, 6 Sp, Wb, Ax, Art, LH, Ps"}
carthaginians: {name: Carthaginians, book: I/61, terrain: littoral, aggression: 3, troops: "2 HCh, Cv, 5 Sp, Ax, Wb, 2 Ps"}
sicels: {name: Sicels, book: I/36, terrain: hilly, aggression: 3, troops: "11 Ax, Ps"}
sicilian-greeks: {name: Sicilian Greeks, book: II/5, terrain: littoral, aggression: 1, troops: "2 Cv, 7 Sp, 3 Ps"}
magna-graecia: {name: Magna Graecia, book: II/5, terrain: littoral, aggression: 1, troops: "2 Cv, 2 LH, 7 Sp, Ps"}
lucanians: {name: Lucanians, book: II/8, terrain: hilly, aggression: 1, troops: "Cv, 9 Ax, 2 Ps"}
