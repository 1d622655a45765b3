"""The challenge play mode: players pair off and fight. For `order: any`, see `open_play`."""

from collections.abc import Iterable

from engine.kernel.questions import Decision, create_choice
from engine.kernel.revisions import Revision
from engine.rulesets.club.amounts import award_score, require_claims
from engine.rulesets.club.battles import fight_battles
from engine.rulesets.club.blocks.diplomacy import DiplomaticOrder
from engine.rulesets.club.events import Challenged, Paired, SatOut
from engine.rulesets.club.play_modes.attacks import capture_won_places, create_party
from engine.rulesets.club.play_modes.battlefields import build_challenge_meeting, find_battlefield
from engine.rulesets.club.play_modes.open_play import build_games_decision, play_open_round
from engine.rulesets.club.play_modes.pairings import PairingPlanner, build_meeting_key
from engine.rulesets.club.play_modes.reported_battles import find_unrequested_battles
from engine.rulesets.club.state import Claim, State, Turn
from engine.rulesets.club.triggers.moments import Moment
from engine.rulesets.club.turn_order import determine_turn_order, validate_player_can_act


def list_opponents(state: State, player: str, candidates: Iterable[str]) -> list[str]:
    """Return the hostile players among `candidates` whom `player` may challenge in `state`, nearest first. The
    `neighbours_only` and `rematches` restrictions are each ignored if they would leave none.
    """
    rules, eligible_players = (
        state.house.challenge,
        [opponent for opponent in candidates if state.is_hostile(player, opponent)],
    )
    distances = {opponent: find_battlefield(state, player, opponent)[0] for opponent in eligible_players}
    if rules.neighbours_only:
        eligible_players = [opponent for opponent in eligible_players if distances[opponent] <= 1] or eligible_players
    if not rules.rematches:
        eligible_players = [
            opponent for opponent in eligible_players if state.last_opponents.get(player) != opponent
        ] or eligible_players
    return sorted(eligible_players, key=distances.__getitem__)


class ChallengeOrder(DiplomaticOrder):
    key, rule, title, text_template = "challenge", "challenge", "Your challenge", "Challenge {}"
    phrase_templates = ("fight {}", "play {}", "attack {}")
    note = "First choice first. If all whom you name are paired by your turn, you will be asked."

    def get_prohibition(self, state: State, player: str) -> str | None:
        if state.house.play != "challenge" or state.house.turn_order == "any":
            return f"Nobody is challenged by an order in this campaign. {state.house.order_instructions}"
        if state.house.challenge.pairings != "chosen":
            return "Fasti pairs the players in this campaign, so there is nobody to challenge."
        return validate_player_can_act(state, player)

    def validate_target(self, state: State, player: str, other_player: str) -> str | None:
        return (
            f"{state.format_clause(other_player, 'is')} on your side."
            if state.is_allied(player, other_player)
            else None
        )

    def is_secret(self, state: State) -> bool:
        return True


def play_challenges(turn: Turn) -> None:
    state = turn.position
    if state.house.turn_order == "any" and state.rules_revision >= Revision.RELEASE_2:
        play_open_round(turn)
        return
    pairs = _request_games_once(turn) if state.house.turn_order == "any" else _pair_players(turn)
    state.last_opponents = (
        {}
        if state.house.challenge.rematches
        else {player: last_opponent for pairing in pairs for player, last_opponent in (pairing, pairing[::-1])}
    )
    meetings = [build_challenge_meeting(state, challenger, opponent) for challenger, opponent in pairs]
    if state.house.turn_order == "any":
        meetings += find_unrequested_battles(turn, meetings, lambda side, place: create_party(state, side))
    capture_won_places(turn, fight_battles(turn, meetings))


def _request_games_once(turn: Turn) -> list[tuple[str, str]]:
    """Request in `turn` and return the games that the umpire lists under revision 1, in which one answer ends the
    round.

    Return `[]` in a truce season. Raise `TurnSuspendedError` if the answer is pending.
    """
    if turn.position.season in turn.position.house.truce:
        return []
    return turn.require_answer(turn.decide(build_games_decision(turn)))


def _pair_players(turn: Turn) -> list[tuple[str, str]]:
    """Pair the players of `turn` in turn order, and return the pairs. Each unpaired player gets a `SatOut` event and
    the score and claims for a bye.

    If the planner is used, update the position's bye and meeting counts. Raise `TurnSuspendedError` if an answer is
    pending.
    """
    state, order = turn.position, determine_turn_order(turn)
    is_planned = state.rules_revision >= Revision.RELEASE_2 or state.house.challenge.pairings != "chosen"
    pairs = _pair_players_by_plan(turn, order) if is_planned else _pair_players_greedily(turn, order)
    bye_players = [player for player in order if not any(player in pair for pair in pairs)]
    for player in bye_players:
        turn.emit(SatOut(player=player))
        award_score(turn, state.house.challenge.bye_score, moment := Moment(player=player), "challenge", "bye")
        state.claims.append(Claim(player, require_claims(turn, "bye", state.house.challenge.bye_claims, moment)))
    if is_planned:
        state.byes |= {player: state.byes.get(player, 0) + 1 for player in bye_players}
        state.meeting_counts |= {key: state.meeting_counts.get(key, 0) + 1 for key in map(build_meeting_key, pairs)}
    return pairs


def _pair_players_by_plan(turn: Turn, order: list[str]) -> list[tuple[str, str]]:
    """Return the pairs of a fair pairing, as `PairingPlanner` defines it.

    Under `pairings: chosen`, each player in `order` is asked in `turn` to choose an opponent who keeps the pairing
    fair, which may raise `TurnSuspendedError`. Otherwise emit `Paired` for each planned pair.
    """
    state, rules, pairs = turn.position, turn.position.house.challenge, []
    planner = PairingPlanner(state, order, lambda player, opponent: find_battlefield(state, player, opponent)[0])
    for player in (player for player in order if player in planner.unpaired_players):
        opponent = planner.get_planned_opponent(player)
        if rules.pairings == "chosen":
            opponent = _choose_fair_opponent(turn, player, planner.list_fair_opponents(player), opponent)
        elif opponent:
            turn.emit(Paired(player=player, other=opponent))
        if opponent:
            planner.fix_pair(player, opponent)
            pairs.append((player, opponent))
    return pairs


def _choose_fair_opponent(
    turn: Turn, player: str, fair_opponents: list[str], planned_opponent: str | None
) -> str | None:
    """Request in `turn` which of `fair_opponents` `player` challenges, with `planned_opponent` offered first, emit
    `Challenged`, and return that opponent.

    Return None if there is no candidate, or if `planned_opponent` is None (a bye) and the player has named nobody.
    Raise `TurnSuspendedError` if the answer is pending.
    """
    state = turn.position
    candidates = list_opponents(state, player, [other for other in state.survivors if other in fair_opponents])
    has_named_opponent = f"challenge/{player}" in (*turn.results.decisions, *turn.orders[player].decisions) or any(
        opponent in candidates for opponent in turn.orders[player].challenge
    )
    if not candidates or not (planned_opponent or has_named_opponent):
        return None
    return _request_challenge(turn, player, sorted(candidates, key=lambda opponent: opponent != planned_opponent))


def _pair_players_greedily(turn: Turn, order: list[str]) -> list[tuple[str, str]]:
    """Return the pairs under revision 1, in which each player in `order` is asked in `turn` to challenge any eligible
    unpaired player.

    Emit `Challenged` for each pair. Raise `TurnSuspendedError` if an answer is pending.
    """
    state, pairs, unpaired_players = turn.position, [], turn.position.survivors
    for player in order:
        if player in unpaired_players and (eligible_players := list_opponents(state, player, unpaired_players)):
            pairs.append((player, _request_challenge(turn, player, eligible_players)))
            unpaired_players = [candidate for candidate in unpaired_players if candidate not in pairs[-1]]
    return pairs


def _request_challenge(turn: Turn, player: str, eligible_players: list[str]) -> str:
    question = _build_challenge_decision(turn, player, eligible_players)
    opponent = turn.require_answer(turn.decide(question))
    turn.emit(Challenged(key=question.key, player=player, other=opponent))
    return opponent


def _build_challenge_decision(turn: Turn, player: str, eligible_players: list[str]) -> Decision[str]:
    """Return the decision in which `player` selects one of `eligible_players` in `turn`. The first is the default, and
    is also the implicit answer if it is the only one or all players act together.
    """
    state = turn.position
    return create_choice(
        key=f"challenge/{player}",
        text=f"Whom {state.format_clause(player, 'challenges')}",
        rule="challenge",
        player=player,
        options={opponent: f"Challenge {state.called(opponent)}" for opponent in eligible_players},
        default=eligible_players[0],
        ordered_answer=next(
            (opponent for opponent in turn.orders[player].challenge if opponent in eligible_players), None
        ),
        implicit_answer=eligible_players[0]
        if len(eligible_players) == 1 or state.house.turn_order == "together"
        else None,
    )
