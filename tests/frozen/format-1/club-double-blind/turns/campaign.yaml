# A model-written example. No people played it: bots gave its orders and diced its battles.
# Double-Blind. The rules are the club’s own.
# After an edit, `fasti check` says whether all is still legal.

## The version of the file format.
format: 1

## The campaign's name.
title: The Fog on the Marches

## The rule set.
rules: club

## The turn after which the campaign ends early.
# last_turn: 12

## This ties sealed orders to the campaign. Never change it.
id: c0cb90a91f6c1

## The campaign's GitHub repository, as owner/name.
# repository: our-club/our-campaign

## Where the journal is published.
# site_url: "https://our-club.github.io/our-campaign/"

## Who runs the campaign.
# umpire:
#   name: Your Name
#   github: your-login

## Whether orders are sealed until the lock.
# sealed: true

## Who rolls: the machine, or the umpire with real dice.
# dice: umpire

## The deadlines that `fasti run` sets and keeps.
# schedule:
#   timezone: Europe/London
#   orders_within: 7 days
#   decisions_within: 2 days

## This is the map's file, beside this one, or the map itself. With no map, there is only the table.
map: map.yaml

## These are the players, by id.
##   name: The name to print.
##   github: The person's GitHub login, if they use pull requests.
##   colour: The player's colour on maps and charts: a name like teal, or a code in quotes like "#b5332e".
##   portrait: A picture for the player's page, beside this file.
##   history: A few lines about the faction, for the player's page.
##   joins: The player's first turn, if they join late.
##   handovers: Who takes the faction over, and from which turn.
##   team: The player belongs to this team.
##   capital: This place is the player's capital.
##   places: The player also starts with these places.
##   troops: Each of the player's armies is made of these troops: 2 Knights, 6 Spears. The most valued come first.
##   armies: List the player's armies by name, if they are not all alike or do not start at home.
##   roster: The player starts with these named units and characters.
##   counters: The player starts with these counters, if not the usual amounts.
##   score: The player has scored this much already.
##   overlord: The player starts as the vassal of this player.
##   goal: The player wins the campaign by ending a turn holding all these places. The rules page shows them.
##   perk: This sentence is printed on the player's side of every battle sheet.
##   points: These points are added to the player's battle size.
players:
  heron:
    name: Heron
    team: red
    capital: garscombe
    places: [chalby, hazelden]
    troops: "8 Foot, 4 Horse"
  stag:
    name: Stag
    team: red
    capital: langthorpe
    places: [kirkley, maplewell]
    troops: "8 Foot, 4 Horse"
  wolf:
    name: Wolf
    team: blue
    capital: pickcombe
    places: [otterby, ravenden]
    troops: "8 Foot, 4 Horse"
  boar:
    name: Boar
    team: blue
    capital: willowthorpe
    places: [thistleley, applewell]
    troops: "8 Foot, 4 Horse"

## The campaign lasts this many turns. With neither this nor `years`, it goes on until it is won or the umpire
## ends it.
turns: 12

## These are the teams, by id. Team-mates do not fight each other, and win together.
##   name: This name is printed for the team.
##   colour: Members with no colour of their own use this one. A team that holds the land always has a colour.
##   places: The team starts with these places, if land belongs to teams.
##   goal: The team wins the campaign by ending a turn holding all these places.
teams: [red, blue]

## These are the types of troops, each with its cost in strength. Without this, any name will do, and costs 1.
##   name: This name is printed for the type.
##   cost: One element of this type has this much strength.
##   mounted: If yes, troops of this type are lost first in a storm.
troops:
  Foot: {}
  Horse: {mounted: true}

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
    commander:                            # whose reports go on to whom, like {bob: ann}
      stag: heron
      boar: wolf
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
