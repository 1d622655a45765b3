## The club's rules. Change what you like, and then run `fasti check`.
## The manual's page "Double-blind campaigns" says how to run it, and "Club rules" has every setting.
house_rules:
  ## Armies march over the map, all at once. Double-blind play needs both of these.
  play: march
  order: together

  ## Your own text, for the rules page and each battle sheet.
  tabletop: |
    Bring the troops on the sheet. Report who won, and what each side lost.

  ## Your own words. A plural that is not regular is written `legio/legiones`.
  words: {place: district, strength: regiment}

  ## Each player knows only what their own forces see and hear. This cannot be added or taken out once turn 1 is locked.
  hidden:
    marches: {foot: 2, horse: 3}          # links in a turn, at the pace of the slowest troops
    terrain: {forest: 2, swamp: 2}        # entering one of these counts as so many links
    sight: {foot: 1, horse: 2}            # links
    sightings: rough                      # or exact, or presence
    on_contact: attack                    # or halt, or evade; orders can change it
    detachments: 2                        # for each player, scouts included
    friends: by-courier                   # or always
    couriers:
      speed: 4                            # links in a turn, starting in the turn after the letter is written
      capture: 5+                         # rolled in each place that an enemy holds or occupies
      letters: 3                          # for each player, in a turn
      orders: no                          # whether orders to a distant detachment must ride too
    commander: {}                         # whose reports go on to whom, like {bob: ann}
    journal_delay: 2                      # turns that the public journal runs behind; or end

  ## A district scores 1 at the end, unless its kind says otherwise. `recruits` come each turn.
  kinds:
    capital: {score: 3, recruits: 1}
    town: {score: 2}
    citadel: {score: 4}
    forest: {note: Woods cover half the table.}
    hills: {note: The defender places two hills.}
    swamp: {note: A marsh lies across the middle of the table.}

  ## Each player starts with one army, of their `troops`. It can send out detachments, and take them back.
  armies: {start: 1}
  regroup: yes
  muster: {when: each-turn}

  ## Each side reports the regiments that it lost.
  results:
    grades:
      victory: {score: 2}
      draw: {}
    losses: yes

  ## The loser goes back the way they came, or else to a free district next door, or else is destroyed.
  retreat: {back: yes, into: unheld, trapped: destroyed}

  victory:
    land: at-end                          # or each-turn
    ties: [wins]
