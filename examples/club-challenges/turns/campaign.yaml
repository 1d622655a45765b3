# A model-written example. No people played it: bots gave its orders and diced its battles.
format: 1
title: The Unclaimed Isle
rules: club
turns: 12
map: map.yaml
players:
  gull: {capital: alderford}
  seal: {capital: blackwick}
  heron: {capital: crowbury}
  crab: {capital: deepgate}
  tern: {capital: eastham}

## The club's rules. Change what you like, and then run `fasti check`.
## The manual's page "Club rules" has every setting.
house_rules:
  ## Players pair off. The smallest challenges first, and then the next who is unpaired.
  play: challenge
  order: smallest-first                   # or by-lot; or any, to count whatever games are played
  challenge:
    rematches: no                         # nobody challenges last turn's opponent while there is another
    bye_claims: 1                         # an odd player sits out, and claims a free hex

  ## Your own text, for the rules page and each battle sheet.
  tabletop: |
    Play any scenario, and report each side's victory points.

  ## Your own words. A plural that is not regular is written `legio/legiones`.
  words: {place: hex, turn: round, capital: home city}

  ## A hex scores 1, unless its kind says otherwise. A `note` is printed on its battle sheets.
  kinds:
    city: {score: 2, price: 2, points: 100}   # it costs 2 claims, and adds 100 to its holder's armies
    forest: {note: Woods cover half the table.}
    hills: {note: The defender places two hills.}

  ## Each side reports its points, and the difference makes the grade, which earns claims.
  results:
    margin: points
    grades:
      narrow-victory: {margin: 1, claims: 1}
      clear-victory: {margin: 5, claims: 2}
      crushing-victory: {margin: 10, claims: 3}
      draw: {claims: 1}

  ## Claims buy hexes that touch the claimant's own.
  capture:
    by: claims
    neutral_price: 1
    price: 2                              # for one of the loser's
    claim_from: [neutral, loser]
    capital: never                        # or last, or any-time

  ## The points that each side brings. They are printed on the sheet.
  battle_size: {base: 1500}

  ## The first to hold so many hexes wins. If the turns run out first, the best score does.
  victory:
    places: 10
    ties: [wins]
