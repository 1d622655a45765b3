"""Scoring, the end of the campaign, and its winners."""

from engine.kernel.scores import leaders
from engine.rulesets.club.events import LandScored
from engine.rulesets.club.hidden.known_state import KnownState
from engine.rulesets.club.state import State, Turn


def score_land(turn: Turn) -> None:
    """Award each owner the score of their land and emit `LandScored`, if land scores at the end of `turn`."""
    state = turn.position
    if state.house.victory.land in ("at-end", "never") or not state.is_due(state.house.victory.land):
        return
    scores_by_owner = {state.get_owner(player): state.compute_land_score(player) for player in state.survivors}
    turn.emit(LandScored(scored=scores_by_owner))
    for owner, amount in scores_by_owner.items():
        if owner in state.prestige:
            turn.award(owner, amount, "victory", "land")
        else:
            state.team_points[owner] = state.team_points.get(owner, 0) + amount
            turn.post("team", owner, amount, "victory", "land")


def get_faction_places(state: State, player: str) -> set[str]:
    """Return the places in `state` that are held by `player`, their team or their team-mates."""
    return {place for place, holder in state.holders.items() if state.get_faction(holder) == state.get_faction(player)}


def compute_tie_breakers(state: State, player: str) -> tuple[int, ...]:
    """Return the value in `state` of each `victory.ties` criterion for the faction of `player`, in the order of that
    setting.
    """

    def compute_criterion(criterion: str) -> int:
        members = state.list_members(state.get_faction(player))
        if criterion == "places":
            return len(get_faction_places(state, player))
        return sum(
            state.count_battles(member, "won") if criterion == "wins" else state.get_balance(member, criterion)
            for member in members
        )

    return tuple(map(compute_criterion, state.house.victory.ties))


def find_outright_winners(state: State) -> list[str]:
    """Return the players who have won in `state` other than by score: by declaration, as the last side standing, or by
    holding places.
    """
    rules, goals = state.house.victory, state.campaign.goals
    if state.ended:
        return list(state.ended)
    independent_players = [player for player in state.survivors if player not in state.overlords]
    if rules.last_standing and len({*map(state.get_faction, independent_players)}) == 1 < len(
        {*map(state.get_faction, state.players)}
    ):
        return independent_players

    def has_won(player: str) -> bool:
        held_places = get_faction_places(state, player)
        goal_sets = filter(None, (rules.hold, goals.get(player), goals.get(state.get_faction(player))))
        return len(held_places) >= (rules.places or len(held_places) + 1) or any(
            held_places >= {*places} for places in goal_sets
        )

    return list(filter(has_won, state.survivors)) if rules.places or rules.hold or goals else []


def is_over(state: State) -> bool:
    if isinstance(state, KnownState):
        return state.ended is not None
    campaign, target_score = state.campaign, state.house.victory.first_to
    if state.year > (campaign.years or state.year) or state.turn_number > (campaign.turns or state.turn_number):
        return True
    if state.ended is not None or not state.survivors or find_outright_winners(state):
        return True
    return target_score is not None and any(state.compute_score(player) >= target_score for player in state.survivors)


def find_winners(state: State) -> list[str]:
    """Return the declared winners of `state`, or else the highest-ranked of the outright winners or of the survivors.

    Unless the winners are declared, a team wins together, including its eliminated members. A known position has no
    winners until the campaign is over.
    """
    if state.ended or isinstance(state, KnownState):
        return list(state.ended or ())
    leading_players = leaders(
        {
            player: (state.compute_score(player), *compute_tie_breakers(state, player))
            for player in find_outright_winners(state) or state.survivors
        }
    )
    return [player for player in state.players if state.get_faction(player) in map(state.get_faction, leading_players)]
