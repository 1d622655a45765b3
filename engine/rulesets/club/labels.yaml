# The labels of this package's settings. engine/kernel/settings.py describes the format.
questions:
  How do battles come about?: [play, order, move, attack, challenge, battle_size]
  What does a win give?: [capture.by, results.grades]
  How is it won?: [victory.land, victory.first_to, victory.places, victory.last_standing]

Campaign:
  turns: Number of turns

ClubHouseRules:
  play:
    label: How battles come about
    suggests:
      march: {order: "", capture.by: "", armies: "yes"}
      attack: {order: "", capture.by: ""}
      challenge: {order: "", capture.by: ""}
      free: {order: "", capture.by: ""}
    options:
      march: Armies march on the map
      attack: Players name a place to attack
      challenge: Players challenge each other
      free: The umpire decides
  order:
    label: Who goes first
    options:
      together: Everybody at once
      by-lot: Random order each turn
      by-lot-each-year: Random order each year
      smallest-first: Smallest first
      largest-first: Largest first
      as-listed: In the order listed
      one-a-turn: One player each turn
      any: Anybody plays anybody
  words: Your own words
  tabletop: The game on the table
  kinds: Types of place
  counters: Resources
  armies: Armies
  move:
    label: Marching
    when: {play: [march]}
  attack:
    label: Attacks
    when: {play: [attack]}
  challenge:
    label: Challenges
    when: {play: [challenge]}
  truce: Seasons of truce
  results: Battle results
  retreat:
    label: Retreats
    when: {play: [march]}
  capture: Taking places
  victory: Winning the campaign
  adjudicate: Orders in free text
  publish_orders: Publish free-text orders
  battle_size: Size of battles
  income: Income
  shop: Things to buy
  gifts: Gifts
  war: Declaring war
  allies: Alliances
  support:
    label: Supporting armies
    when: {play: [march]}
  contingents:
    label: Allied contingents
    when: {play: [march]}
  joint_battles: Several players in a battle
  downfall: Knock-outs and vassals
  rosters: Named units and characters
  army_kinds: Kinds of army
  regroup: Splitting and merging armies
  rest: Resting
  hidden:
    label: Double-blind play
    when: {play: [march]}
  muster: Reinforcements
  sieges:
    label: Sieges
    when: {play: [march]}
  fortify: Forts
  raze: Razing
  supply:
    label: Supply
    when: {play: [march]}
  winter:
    label: Winter
    when: {play: [march]}
  events: Random events
  neutrals: Neutral defenders
  triggers: Special rules
  tables: Dice tables

Words:
  turn: Word for a turn
  points: Word for a unit of battle size
  neutrals: Name of the neutrals
  fort: Word for a fort
  vassal: Word for a vassal
  overlord: Word for an overlord

Traits:
  score: Score for holding it
  note: Note for battles there
  perk: Advantage for its holder
  income:
    label: Income
    when: {income: set}
  recruits:
    label: Reinforcements
    when: {muster: set}
  bonus:
    label: Battle size for its holder
    when: {battle_size: set}
  defence:
    label: Battle size for its defender
    when: {battle_size: set}
  stakes:
    label: Battle size for both sides
    when: {battle_size: set}
  needs: Roll to take it
  price:
    label: Price in claims
    when: {capture_method: [claims]}
  siege:
    label: Roll to take it by siege
    when: {sieges: set}
  resists:
    label: Defended by neutrals
    when: {neutrals: set}
  difficult:
    label: Rough ground
    when: {play: [march]}

Kind:
  name: Printed name

CounterRules:
  name: Printed name
  start: Starting amount
  least: Minimum
  most: Maximum
  score_every: Amount that scores 1
  points:
    label: Battle size for each
    when: {battle_size: set}

Armies:
  start: Armies for each player
  one_per: Places needed for each army
  for_places: Places needed for each further army
  most: Most armies
  per_place:
    label: Most armies in one place
    when: {play: [march]}
  strength: Full strength
  returns:
    label: A destroyed army returns
    options:
      next-turn: Next turn
      next-year: Next year
      never: Never
  disband: Lose armies with places

Movement:
  yield_at: Odds at which the weaker gives way

Attack:
  per_turn: Attacks in a turn
  within: Range of an attack
  anywhere: Attack anywhere
  cost: Price of an attack

Challenge:
  pairings:
    label: Who pairs the players
    options:
      chosen: They challenge each other
      round-robin: Fasti, so that each plays all the others
      swiss: Fasti, by score
  neighbours_only: Neighbours only
  rematches: Rematches
  bye_score: Score for a bye
  bye_claims: Claims for a bye

ResultRules:
  grades: Possible results
  losses: Report losses
  fled: Report troops that fled
  margin:
    label: Margin of victory
    options:
      points: Difference in points scored
      losses: Difference in losses
  score_every: Margin that scores 1
  claim_every:
    label: Margin that earns a claim
    when: {capture_method: [claims]}
  most_claims:
    label: Most claims from a battle
    when: {capture_method: [claims]}
  feats: Feats in battle

Grade:
  name: Printed name
  score: Winner’s score
  loser_score: Loser’s score
  margin:
    label: Margin needed
    when: {results.margin: set}
  gains:
    label: Winner’s resources
    when: {counters: set}
  loser_gains:
    label: Loser’s resources
    when: {counters: set}
  claims:
    label: Winner’s claims
    when: {capture_method: [claims]}
  loser_claims:
    label: Loser’s claims
    when: {capture_method: [claims]}
  takes: Can take the place
  needs: Roll to take the place
  loser:
    label: The loser’s armies
    options:
      retreats: Retreat
      goes-home: Go home
      destroyed: Are destroyed
  dies_on: Roll that destroys a beaten army
  loses: Strength that the winner loses
  loser_loses: Strength that the loser loses

Feat:
  name: Printed words
  score: Score
  gains: Resources earned
  routs: Extra loss for a beaten enemy
  once: One side only
  counted: Can be done several times

Capture:
  by:
    label: How a place is taken
    options:
      entering: By marching in
      staying: By staying there
      winning: By winning a battle for it
      claims: With claims earned in battle
      umpire: The umpire decides
  needs: Roll to take a player’s place
  neutral_needs: Roll to take a neutral place
  capital:
    label: A capital can be taken
    options:
      any-time: At any time
      last: Only as the last place
      never: Never
  gains: Plunder
  price:
    label: Claims for a player’s place
    when: {capture_method: [claims]}
  neutral_price: Claims for a neutral place
  claim_from:
    label: Places that can be claimed
    when: {capture_method: [claims]}
    options:
      neutral: Neutral places
      loser: The loser’s
      anyone: Anybody’s
  touching: Claims must touch your land
  free_claims: Free claims each turn

Victory:
  land:
    label: When places score
    options:
      at-end: At the end
      each-turn: Every turn
      each-year: Every year
      never: Never
  first_to: Score that wins
  places: Number of places that wins
  hold: Places to hold to win
  last_standing: Last side standing wins
  ties: Tie-breaks

BattleSize:
  base: Basic size
  per_turn: For each turn played
  per_place: For each place held
  per_neighbour: For each friendly place nearby
  per_supporter: For each supporting army
  per_strength: For each unit of strength
  per_fort: For each fort
  per_vassal: For each vassal
  attacker: For attacking
  defender: For defending
  underdog: For each place behind
  least: Smallest size
  most: Largest size

Income:
  when:
    label: When it is paid
    options:
      each-turn: Every turn
      each-year: Every year
  base: Basic income
  per_army: For each army
  per_vassal: For each vassal

Boon:
  points:
    label: Extra battle size
    when: {battle_size: set}
  note: Note on the battle sheet
  lasts:
    label: How long it lasts
    options:
      turn: One turn
      battle: Until the next battle
      campaign: The whole campaign

Item:
  name: Printed name
  cost: Price
  most: Most in a turn
  strength: Strength restored
  troops: Troops added
  army: Is a new army
  kind: Changes a place to this type
  on: Types of place that it can change
  score: Score
  gains: Resources given

Gifts:
  counters: Resources that can be given
  places: Places can be given

War:
  declared:
    label: When war can be declared
    options:
      each-turn: In any turn
      each-year: At the start of a year
  start_at_war: Start at war

Allies:
  most: Most allies
  break_score: Score for breaking an alliance

Support:
  within: Range of support
  cut: An attack cuts support

JointBattles:
  rivals:
    label: Rivals for one place fight
    options:
      in-turn: One after another
      together: As one side
      free-for-all: All against all
  vassals: Vassals join their overlord

Rosters:
  fates: What a report can say of a unit
  experience: Experience for a battle
  per_kill: Experience for a kill
  ranks: Ranks, and the experience for each
  wounds: Wounds
  honours: Honours
  by_order: Players change their own rosters
  paid_in: New units are paid for in
  most_units: Most units
  most_points: Most points

Fate:
  experience: Extra experience
  wound: Wound taken
  honour: Honour won
  dies: The unit dies

Honour:
  name: Printed name
  note: Note on the battle sheet

Wound:
  lasts: Turns until it heals
  misses_battles: The unit misses battles

UnitEntry:
  name: Name
  type: Type
  points: Points
  character: A character
  army: Army
  experience: Experience
  wounds: Wounds
  honours: Honours

ArmyKind:
  name: Printed name
  moves: It can move
  steps: Distance in a turn
  rough_stops_on: Rough ground stops it on
  largest: Largest size
  note: Note on the battle sheet

Regroup:
  split: Armies can split
  merge: Armies can merge

Rest:
  regains: Strength regained
  heals: Wounds heal
  anywhere: Outside friendly places too

Contingents:
  most: Largest contingent
  within: Range of a contingent
  scores: Contingents score
  note: Note on the battle sheet

Downfall:
  when:
    label: A player falls on losing
    options:
      capital: Their capital
      all-land: Their last place
      beaten: Any battle
  then:
    label: A fallen player
    options:
      out: Is out
      vassal: Becomes a vassal
  land:
    label: Their other places
    options:
      neutral: Become neutral
      conqueror: Go to the conqueror
  score: Conqueror’s score
  overlord_scores:
    label: Overlord’s score for a vassal’s place
    when: {downfall.then: [vassal]}
  vassals_pass:
    label: Vassals pass to the conqueror
    when: {downfall.then: [vassal]}
  by_agreement:
    label: Players can offer to be vassals
    when: {downfall.then: [vassal]}
  needs_leave:
    label: Vassals need permission to invade
    when: {downfall.then: [vassal]}
  may_rebel:
    label: Vassals can rebel
    when: {downfall.then: [vassal]}

Muster:
  when:
    label: When they arrive
    options:
      each-turn: Every turn
      each-year: Every year
  base: Strength for every player
  per_place: Strength for each place held
  anywhere: Outside friendly places too

Sieges:
  per_fort: Harder for each fort
  come_within: Range of a relieving army
  after_battle: Siege needed after a battle

Fortify:
  most: Most forts in a place
  cost: Price of a fort
  takes_turn: Building takes the turn
  per_turn: Forts built in a turn

Raze:
  gains: Plunder
  score: Score
  recovers_after: Turns in ruins
  takes_turn: Razing takes the turn

Supply:
  within: Range of supply
  to_capital: Must connect to the capital
  loses: Strength lost each turn
  dies_on: Roll that destroys an army

Winter:
  lifts_sieges: Sieges end
  go_home: Armies go home
  quarters: Players choose winter quarters
  loses: Strength lost abroad

EventTable:
  when:
    label: When to roll
    options:
      each-turn: Every turn
      each-year: Every year
  who:
    label: Who is affected
    options:
      each: Each player, by their own roll
      one: One player at random
      all: Everybody alike
      leader: The leader
      last: The player in last place
  dice: Dice
  table: Events by total

EventTableEntry:
  name: Printed name
  text: Words for the chronicle
  gains: Resources gained
  score: Score
  strength: Strength regained
  revolt: A place revolts

Neutrals:
  stand_in: Another player commands them
  stand_in_scores: Their commander’s score for a win
  size: Their battle size
  strength: Their strength

Trigger:
  name: Printed name
  when: When
  which: Only for these results or items
  each: Once for each
  sides: Only for these sides
  against: Only against
  at: Only at
  conditions: If all of these hold
  if_any: If any of these holds
  then: Then
  otherwise: Otherwise
  once:
    label: At most
    options:
      a-turn: Once a turn
      a-year: Once a year
      each: Once for each player
      ever: Once ever

Condition:
  count: What is counted
  comparison: Must be
  value: Compared with
  roll: Or a roll

Effect:
  who: Who
  army: Which army
  unit: Which unit
  army_kind: New kind of army
  experience: Experience gained
  unit_points: Points added to the unit
  heal: Wound healed
  wound: Wound taken
  lose_honour: Honour lost
  honour: Honour won
  dies: The unit dies
  place: Which place
  times: How many times
  note: Words for the chronicle
  score: Score
  gain: Resources gained
  lose: Resources lost
  take: Resources taken from the opponent
  items: Items gained
  claims: Claims earned
  title: Title gained
  lose_title: Title lost
  points: Extra battle size
  perk: Note on the battle sheet
  lasts:
    label: How long it lasts
    options:
      turn: One turn
      battle: Until the next battle
      campaign: The whole campaign
  new_army: New army at
  move_to: Army moves to
  losses: Strength lost
  reinforce: Strength regained
  troops: Troops added
  destroy: Army is destroyed
  owner: Place passes to
  kind: Place’s new type
  forts: Forts added
  siege_turns: Siege turns added
  razed: Place is in ruins
  capital: Place becomes the capital
  war: War with
  peace: Peace with
  alliance: Alliance with
  overlord: New overlord
  team: New team
  out: Player is out
  wins: Player wins
  end: Campaign ends
  fails: The attempt fails
  modifier: Modifier to the roll
  roll_on: Table to roll on

Table:
  name: Printed name
  dice: Dice
  lines: Results by total

Player:
  roster: Named units
  team: Team
  capital: Capital
  places: Other places
  troops: Troops in each army
  armies: Named armies
  counters: Starting resources
  score: Starting score
  overlord: Overlord
  goal: Places to hold to win
  perk: Note on every battle sheet
  points: Extra battle size

NamedArmy:
  kind: Kind of army
  name: Printed name
  at: Starting place
  strength: Full strength
  troops: Troops
  steps: Distance in a turn
  note: Note on the battle sheet

Hidden:
  sight: How far a force sees
  sightings:
    label: Detail of sightings
    options: {exact: Exact strength, rough: Rough strength, presence: Presence only}
  friends:
    label: News of friends
    options: {always: Always up to date, by-courier: As last seen or heard}
  marches: Distance in a turn
  terrain: Slow terrain
  on_contact:
    label: On meeting an enemy
    options: {attack: Attack, halt: Halt, evade: Evade}
  detachments: Detachments for each player
  couriers: Couriers and letters
  commander: Who reports to whom
  journal_delay:
    label: Turns that the journal runs behind
    options: {end: Until the campaign is over}

Couriers:
  speed: Distance in a turn
  capture: Roll to be caught
  letters: Letters in a turn
  orders: Orders go by courier too
