# A model-written example: no people played this game. Its orders, dice and battles were chosen to show the rules.
format: 1
title: The Last Years of the Republic
rules: friends-romans-countrymen
first_year: 59 BC
years: 5
players:
  caesar:
    name: Caesar
    history: Of a family older than its money. He took Gaul because his creditors could not follow him there.
    province: transalpine-gaul
    troops: {narbonensis: 10, provincia: 1, massilia: 1}
    standing: {at_peace_with: [crassus]}
  pompey:
    name: Pompey
    history: Has been called the Great since he was twenty-five, and has never needed telling twice.
    office: consul
    province: nearer-spain
    troops: {tarraconensis: 9, celtiberia: 1, contestania: 1, new-carthage: 1}
  crassus:
    name: Crassus
    history: Owns most of Rome, and would give half of it for one triumph.
    province: syria
    troops: {seleucis: 10, antioch: 1, phoenicia: 1}
    standing: {at_peace_with: [caesar], retreat_if_outnumbered_by: 2}
  lucullus:
    name: Lucullus
    history: The best general of the four, on the days when the cook can spare him.
    province: macedonia
    troops: {macedon: 9, thessalonica: 1, epirus: 1, thessaly: 1}
