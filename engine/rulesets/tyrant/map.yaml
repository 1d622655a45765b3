# Each junction's nation, stance, terrain and mercenaries are the author's. The links between them are ours.
# `at` is [longitude, latitude].
capital: syracuse
nations:
  carthaginians: {name: the Carthaginians, must_fall: true, mercenaries: [wb]}
  sicilian-greeks: {name: the Sicilian Greeks, must_fall: true}
  magna-graecia: {name: Magna Graecia, must_fall: true}
  sicels: {name: the Sicels}
  lucanians: {name: the Lucanians}
junctions:
  syracuse: {at: [15.29, 37.07], stance: home, terrain: littoral}
  katane: {at: [15.09, 37.50], nation: sicilian-greeks, stance: enemy, terrain: littoral, mercenaries: [sp]}
  gela: {at: [14.25, 37.07], nation: sicilian-greeks, stance: friendly, terrain: littoral, mercenaries: [sp]}
  morgantina: {at: [14.48, 37.43], nation: sicels, stance: neutral, terrain: hilly, mercenaries: [ax]}
  entella: {at: [13.12, 37.77], nation: sicels, stance: neutral, terrain: hilly, mercenaries: [ax]}
  selinus: {at: [12.83, 37.58], nation: sicilian-greeks, stance: friendly, terrain: littoral, mercenaries: [sp]}
  segesta: {at: [12.83, 37.94], nation: sicilian-greeks, stance: enemy, terrain: arable, mercenaries: [sp]}
  panormus: {at: [13.36, 38.12], nation: carthaginians, stance: enemy, terrain: littoral, mercenaries: [ps]}
  motya: {at: [12.47, 37.87], nation: carthaginians, stance: enemy, terrain: littoral, mercenaries: [ps]}
  carthago: {at: [10.32, 36.85], nation: carthaginians, stance: enemy, terrain: littoral, mercenaries: [ps]}
  rhegium: {at: [15.65, 38.11], nation: magna-graecia, stance: enemy, terrain: littoral, mercenaries: [cv, sp, ps]}
  kroton: {at: [17.13, 39.08], nation: magna-graecia, stance: enemy, terrain: littoral, mercenaries: [cv, sp, ps]}
  cosentia: {at: [16.25, 39.30], nation: lucanians, stance: neutral, terrain: hilly, mercenaries: [ax]}
  thurii: {at: [16.49, 39.72], nation: magna-graecia, stance: enemy, terrain: arable, mercenaries: [cv, sp, ps]}
  laos: {at: [15.82, 39.77], nation: lucanians, stance: neutral, terrain: arable, mercenaries: [ax]}
  taras: {at: [17.24, 40.47], nation: magna-graecia, stance: friendly, terrain: littoral, mercenaries: [lh]}
roads:
  syracuse: [katane, gela, morgantina]
  morgantina: [katane, gela, entella]
  selinus: [gela, entella, motya]
  segesta: [entella, panormus, motya]
  entella: [panormus]
  rhegium: [kroton, cosentia]
  thurii: [kroton, cosentia, laos, taras]
  cosentia: [laos]
# The rules make no difference between a road and a crossing. Only the picture does.
crossings:
  carthago: [selinus, motya]
  rhegium: [katane]
seas:
  tyrrhenian-sea: [13.6, 39.4]
  ionian-sea: [16.9, 37.5]
  libyan-sea: [12.9, 36.6]
