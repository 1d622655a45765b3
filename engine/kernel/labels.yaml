# The labels of this package's settings. engine/kernel/settings.py describes the format.

Person:
  name: Name
  github: GitHub login

Umpire:
  email: Public mail address
  plays: Plays as

Handover:
  turn: From turn

PlayerModel:
  colour: Colour
  portrait: Portrait
  history: History
  joins: First turn
  handovers: Changes of player

CampaignForm:
  title: The campaign’s name
  first_year: Name of the first year
  years: Number of years
  last_turn: End early, after turn
  site_url: The journal’s address
  umpire: The umpire
  dice:
    label: Who rolls the dice
    options:
      machine: Fasti
      umpire: The umpire, with real dice

Ruling:
  aside: Private note
  strike: Cancel an order
  exempt: Leave out of the seal’s proof
