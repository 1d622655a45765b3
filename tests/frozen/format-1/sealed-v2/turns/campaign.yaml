# yaml-language-server: $schema=../site/schemas/campaign.schema.json
# Friends, Romans, Countrymen. The rules are by Mike Demana.
# After an edit, `fasti check` says whether all is still legal.

## The version of the file format.
format: 1

## The campaign's name.
title: "Sealed, and reopened"

## The rule set.
rules: friends-romans-countrymen

## What the journal calls the first year, such as 70 BC.
first_year: 70 BC

## How many years it lasts.
years: 1

## Ends the campaign early, after this turn.
# last_turn: 12

## Ties sealed orders to this campaign. Never change it.
id: cb3721b2226bd

## Its GitHub repository, as owner/name.
# repository: our-club/our-campaign

## Where the journal is published.
# site_url: "https://our-club.github.io/our-campaign/"

## Who runs it.
# umpire: {name: Your Name, github: your-login}

## Whether orders are sealed until the lock.
sealed: true

## Who rolls: the machine, or the umpire with real dice.
# dice: umpire

## The deadlines that `fasti run` sets and keeps.
# schedule: {timezone: Europe/London, orders_within: 7 days, decisions_within: 2 days}

## The players, by id.
##   name: The name to print.
##   github: His GitHub login, if he uses pull requests.
##   colour: His colour on maps and charts: a name like teal, or a code in quotes like "#b5332e".
##   portrait: A picture for his page, beside this file.
##   history: A few lines about the faction, for his page.
##   joins: The first turn that he plays, if he joins late.
##   handovers: Who takes the faction over, and from which turn.
##   office: Consul, proconsul, praetor or propraetor.
##   province: The province that he governs.
##   troops: His points, by place: twelve in all, in his province, unless there is a `start`.
##   standing: His standing orders.
##   prestige: His prestige so far, in a game that is taken over or that he joins late.
players:
  ann:
    name: Ann
    province: nearer-spain
    troops: {tarraconensis: 9, celtiberia: 1, contestania: 1, new-carthage: 1}
  bob:
    name: Bob
    province: sicily-sardinia
    troops: {sicily: 9, syracuse: 1, sardinia: 1, corsica: 1}
  cyd:
    name: Cyd
    province: bithynia
    troops: {bithynia: 11, paphlagonia: 1}

## Changes to the rules' numbers.
# house_rules:
#   starting_strength: 12             # Points that each player starts with.
#   stack_limit: 12                   # The most points that a side may have in a region.
#   swapping_groups_clash: false      # Whether enemies who swap regions by land meet: the smaller is then held where it was.
#   ask_before_combat: false          # Whether the turn waits for an attacked group that has a way out, unless its orders have decided.
#   voyage_fails: 1                   # A voyage fails on this face or less.
#   rough_voyage_fails: 2             # The same, in a rough season.
#   rough_seasons: [late-autumn, winter, early-spring]  # When the sea is rough.
#   storm_losses: [0, 0, 0, 1, 2, 3]  # Points lost on a failed voyage, by die face.
#   invasion_strength: 4              # The fewest points that may invade.
#   native_strength: [-2, -1, 0, 1, 2, 3]  # How many more points the natives have than the Romans, by die face.
#   fewest_natives: 1                 # The fewest points of natives that gather.
#   most_natives: 12                  # The most points of natives that gather.
#   activation_needs: 6               # The least face that activates a nation.
#   horde_strength: [4, 5, 6, 7, 8, 9]  # A horde's points on arrival, by die face.
#   most_hordes:                      # The most hordes at one time, if there is a cap.
#   elements_per_point: 3             # Elements on the table for each point.
#   pips: {"8": 1, "12": 2}           # The bonus to the PIP die, by the points from which it holds.
#   small_board_strength: 4           # The most points on either side for the small board.
#   breaks_at_one_in: 3               # An army breaks when it has lost one in so many of its elements.
#   camp_elements: 2                  # What a lost camp counts for towards breaking.
#   defeat: {always: 2, general: 1, camp: 1, twice: 1, three_times: 2}  # Points that the loser of a battle loses.
#   winner_loses_one_per: 6           # The winner loses a point for each so many elements.
#   horde_prestige_one_in: 2          # A horde's player gets one in so many points of its victory, rounded up.
#   siege_needs: 6                    # The total at which a city falls.
#   siege_per_turn: 1                 # Added to the siege die for each turn already spent.
#   horde_siege: -1                   # Added to the siege die of a horde without siegecraft.
#   parole_turns: 2                   # Turns that freed prisoners are away.
#   region_income: 1                  # Income from a conquered or client region that is in no province.
#   joined_region_value: 1            # What a region adds to the value of a province that takes it in.
#   income_per_replacement: 2         # Income for each replacement, rounded up.
#   replacements: []                  # A table of replacements for an income of 0, 1, 2 and so on, to use instead. Its last entry holds above.
#   winter_march_keeps_one_in: 2      # A player who marched in Winter keeps one in so many replacements, rounded down.
#   full_strength: 12                 # The army's size up to which a point costs one replacement.
#   extra_point_cost: 2               # What a point costs beyond that.
#   least_army: 0                     # The size that a ruined player's army is brought up to in Winter.
#   consuls: 2                        # The most consuls in a year.
#   years_between_consulships: 10     # A second consulship within so many years is remarked on.
#   prestige:                         # Prestige won and lost.
#     general: 2
#     camp: 2
#     element: 1
#     conquest: 1
#     barbarian_city: 1
#     organising_client: 1
#     violating_client: -1
#     consul: 1
#     troops_in_rome: -1
#     unawarded_province: -1
#     decree: -2
