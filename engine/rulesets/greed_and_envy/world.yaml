# The five powers, in the order that breaks a tie. The anchors are [longitude, latitude], and only shape the picture.
powers:
  alamanni:
    name: the Alamanni
    people: tribe
    army: DBMM Book II, list 72 (Alamanni)
    borders: [west]
    strangers: [persia]
    militia: 4 Irr Wb(O)
    aliases: [alemanni]
    anchors: [[8.9, 48.6], [9.2, 49.8], [10.8, 49.3], [12.4, 49.7], [8.6, 51.0], [11.0, 51.2], [13.6, 50.4], [14.6, 49.2]]
  sarmatians:
    name: the Sarmatians
    people: tribe
    army: DBMM Book II, list 26 (Sarmatian)
    borders: [west, east]
    militia: 2 Irr LH(F)
    aliases: [sarmatia]
    anchors: [[20.0, 46.0], [20.0, 47.4], [19.8, 48.6], [22.4, 48.4], [25.5, 48.4], [27.2, 46.8], [27.0, 45.2], [29.4, 46.3],
              [29.5, 49.0], [33.0, 47.4], [34.2, 45.5], [34.0, 50.0], [38.0, 48.2], [40.0, 45.6], [42.5, 48.0], [44.0, 45.0]]
  west:
    name: the Western Empire
    people: roman
    army: DBMM Book II, list 64 (Western)
    borders: [alamanni, sarmatians]
    militia: 4 Reg Ax(O)
    aliases: [western rome, rome west]
    anchors: [[-8.6, 42.6], [-8.8, 37.6], [-6.6, 33.9], [-4.0, 37.5], [-3.5, 41.0], [0.5, 41.5], [0.5, 45.0], [-2.0, 48.0], [2.5, 48.5],
              [5.0, 44.5], [4.5, 50.8], [6.6, 49.8], [6.6, 48.3], [8.4, 46.7], [10.8, 47.6], [12.8, 47.8], [14.8, 47.3],
              [17.4, 47.2], [17.9, 45.8], [17.5, 43.8], [10.0, 44.8], [13.0, 42.3], [16.2, 40.5], [14.2, 37.6], [9.0, 40.2],
              [-2.0, 52.0], [-2.0, 54.0], [-5.5, 34.8], [0.0, 35.6], [5.0, 36.0], [9.5, 35.5], [11.0, 33.0], [14.5, 32.0]]
  east:
    name: the Eastern Empire
    people: roman
    army: DBMM Book II, list 64 (Eastern)
    borders: [sarmatians, persia]
    militia: 4 Reg Ax(O)
    aliases: [eastern rome, rome east]
    anchors: [[21.0, 44.0], [23.4, 46.0], [24.5, 43.6], [27.5, 43.3], [20.6, 41.4], [22.2, 38.6], [26.0, 41.6], [25.0, 35.2],
              [28.5, 38.5], [33.0, 40.5], [33.0, 37.6], [38.5, 40.0], [39.0, 37.2], [38.5, 35.0], [36.2, 34.0], [35.5, 31.0],
              [33.2, 35.0], [31.0, 30.3], [31.5, 27.5], [27.0, 31.0], [22.0, 32.2], [19.5, 30.3]]
  persia:
    name: Persia
    people: persian
    army: DBMM Book II, list 69
    borders: [east]
    strangers: [alamanni]
    militia: 4 Irr Ax(O)
    aliases: [sassanid persia, the persians, the sassanids]
    anchors: [[43.5, 39.6], [43.0, 36.6], [42.8, 34.6], [44.6, 33.0], [47.0, 31.4], [47.0, 38.4], [48.5, 34.5], [52.0, 35.2],
              [52.5, 30.2], [55.5, 33.0], [56.0, 36.2], [55.5, 28.5]]

off_map: [[-8.0, 53.3], [-4.0, 56.6], [7.5, 53.0], [11.5, 53.4], [16.0, 52.0], [17.2, 49.6], [21.0, 51.0], [26.0, 51.4],
          [30.5, 52.0], [36.0, 52.6], [43.0, 51.0], [47.5, 47.5], [46.5, 43.0], [42.8, 42.4], [56.0, 40.0], [39.5, 32.2],
          [38.0, 29.0], [43.0, 30.0], [47.0, 28.0], [35.8, 27.5], [32.0, 24.5], [27.0, 28.0], [23.0, 29.5], [19.0, 28.3],
          [14.0, 29.6], [8.5, 31.8], [4.5, 33.2], [0.0, 33.0], [-5.5, 32.4], [-8.6, 32.2]]

seas:
  mediterranean: {name: Mediterranean Sea, anchors: [[18.5, 35.0]]}
  black-sea: {name: Black Sea, anchors: [[34.0, 43.2]]}
  ocean: {name: The Ocean, anchors: [[-6.5, 46.0]]}

# The special events, in the order of the die. {ap}, {cost} and {troops} are filled in.
specials:
  mercenaries: {name: Mercenaries, troops: 2 Irr Cv(O), effect: "{troops} take service for the year"}
  famine:
    name: Famine
    effect: both lists lose their 5 AP elements for the year, {ap} AP in all
    warning: both lists lose every one of their 5 AP elements for the year
  plague:
    name: Plague
    effect: both lists lose their 10 AP elements for the year, {ap} AP in all
    warning: both lists lose every one of their 10 AP elements for the year
  insubordination: {name: Insubordination, effect: "a sub-general, diced for at the table, takes 1 from their PIP die"}
  jealousy: {name: Jealousy, effect: one sub-general counts as an ally general}
  hero: {name: Hero, effect: "a sub-general, diced for at the table, adds 1 to their PIP die"}
  revolt: {name: Revolt, effect: "either the year's action is given up, or a garrison of {ap} AP stays behind"}
  clever-counsellors: {name: Clever Counsellors, effect: one stratagem costs nothing}
  scum: {name: Scum, troops: 11 Irr Ax(O), band: bandits, effect: "{cost} prestige hires {troops}, one of them a general, as allies until the first defeat"}
  civil-war: {name: Civil War, troops: 6 Irr LH(O), band: exiles, effect: "{cost} prestige wins over an exiled prince with {troops}, the prince among them, as allies until the first defeat"}
  border-troops: {name: Border Troops, effect: "{troops} of the frontier militia join for the year"}
