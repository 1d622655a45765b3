"""Special events. Each is drawn at the end of the previous year, so that affected players know before ordering."""

from dataclasses import replace
from typing import Any

from engine.kernel.battles import Battle
from engine.kernel.forms import parse_answer_as
from engine.kernel.menus import AMOUNT_PLACEHOLDER, Constraint, Menu, Option, Section
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision, parse_keyword
from engine.kernel.revisions import Revision
from engine.kernel.text import format_count
from engine.rulesets.greed_and_envy.events import SpecialEventEffect, SpecialRevealed
from engine.rulesets.greed_and_envy.file_models import EventChoice
from engine.rulesets.greed_and_envy.house_rules import ArmyPoints
from engine.rulesets.greed_and_envy.state import SpecialEvent, State, Turn, YearRecord
from engine.rulesets.greed_and_envy.world import load_world

REVOLT = "revolt"
SHORTAGES = {"famine": 5, "plague": 10}
"""The cost in army points of the elements that each of these events removes."""
_ANSWER_HINT = "Answer dice, none, or {event: famine, nations: [persia]}."


def draw_special_event(turn: Turn, year: int) -> SpecialEvent:
    """Return the special event of `year`, after requesting the umpire's choice and any secret dice on `turn`. Raise
    `TurnSuspendedError` while one of them is pending.

    Return an empty `SpecialEvent` if the house rules disable events or the umpire chooses none.
    """
    state = turn.position
    if state.house.events == "none":
        return SpecialEvent()
    event_choice = turn.require_answer(turn.decide(_build_event_decision(state, year)))
    return event_choice if isinstance(event_choice, SpecialEvent) else _roll_special_event(turn, year, event_choice)


def _roll_special_event(turn: Turn, year: int, event_choice: EventChoice) -> SpecialEvent:
    """Return the special event of `year`, rolling secret dice on `turn` for the parts that `event_choice` does not
    specify. Raise `TurnSuspendedError` while a roll is pending.

    The same dice are rolled whatever they show, so that their number reveals nothing.
    """
    state, kinds = turn.position, list(load_world().specials)
    roll = nation_count_roll = lot = None
    if not event_choice.event:
        roll = turn.die(
            f"event-kind/{year}", f"Which special event comes in year {year}", faces=len(kinds), secret=True
        )
    if not event_choice.nations:
        if (max_nations := state.house.most_nations) > 1:
            nation_count_roll = turn.die(
                f"event-reach/{year}", "How many nations it touches", faces=max_nations, secret=True
            )
        lot = turn.lot(f"event-nations/{year}", "Whom it touches first", state.active_players, secret=True)
    turn.end_round()
    players = (
        lot.order[: nation_count_roll.value if nation_count_roll else 1]
        if lot
        else tuple(map(state.get_ruler, event_choice.nations))
    )
    return SpecialEvent(kinds[roll.value - 1] if roll else event_choice.event, players, roll, nation_count_roll, lot)


def find_event_choice_error(state: State, event_choice: EventChoice) -> str | None:
    """Return an error message if `event_choice` names too many nations, repeats one, or names one that is knocked out
    in `state`. Otherwise return None.
    """
    if (
        len(set(event_choice.nations)) < len(event_choice.nations)
        or len(event_choice.nations) > state.house.most_nations
    ):
        return f"A special event touches at most {format_count(state.house.most_nations, 'nation')}, each named once."
    if eliminated_powers := [
        power for power in event_choice.nations if state.get_ruler(power) not in state.active_players
    ]:
        power_names = state.names.join_display_names(eliminated_powers, "or", "power")
        return f"No event can touch {power_names}, out of the campaign by then."
    return None


def _build_event_decision(state: State, year: int) -> Decision[EventChoice | SpecialEvent]:
    text, specials, max_nations = f"The special event of year {year}", load_world().specials, state.house.most_nations

    def parse_answer(answer: Any) -> EventChoice | SpecialEvent:
        if parse_keyword(answer) in ("dice", "none"):
            return EventChoice() if parse_keyword(answer) == "dice" else SpecialEvent()
        event_choice = parse_answer_as(
            EventChoice, {"event": answer} if parse_keyword(answer) else answer, _ANSWER_HINT, state.names
        )
        if error := find_event_choice_error(state, event_choice):
            raise IllegalAnswerError(error)
        return event_choice

    def build_menu() -> Menu:
        general_options = [Option(label="Dice for the event", value="dice"), Option(label="No event", value="none")]
        event_options = [Option(label=special.name, path=("event",), value=kind) for kind, special in specials.items()]
        nation_options = [
            Option(
                label=f"It touches {state.called(player)}",
                path=("nations",),
                listed=True,
                value=state.get_power_id(player),
                uses={"nations": 1},
            )
            for player in state.active_players
        ]
        constraint = Constraint(max_nations, f"A special event touches at most {format_count(max_nations, 'nation')}.")
        return Menu(
            [Section(text, general_options + event_options), Section("Its nations", nation_options)],
            {"nations": constraint},
        )

    return Decision(
        key=f"event/{year}",
        text=text,
        rule="special-event",
        secret=True,
        player=None,
        parse_answer=parse_answer,
        menu=build_menu,
        options=["dice", "none", *specials],
        default="dice",
        implicit_answer="dice" if state.house.events == "diced" else None,
    )


def get_default_points(state: State, kind: str) -> int:
    """Return the army points that an event of `kind` withholds by default under the house rules of `state`, or 0 if it
    withholds none.
    """
    return {"famine": state.house.famine, "plague": state.house.plague, REVOLT: state.house.garrison}.get(kind, 0)


def describe_effect(state: State, kind: str, player: str | None = None, points: int | None = None) -> str:
    """Return the text of the effect of an event of `kind` on `player` in `state`, or a generic text if `player` is
    None.

    `points` is the number of army points withheld. If it is None, return the event's advance warning if it has one, and
    otherwise use the default number.
    """
    special = load_world().specials[kind]
    if special.warning and points is None:
        return special.warning
    troops = special.troops or (state.get_power(player).militia if player else "some")
    return special.effect.format(
        ap=get_default_points(state, kind) if points is None else points, cost=state.house.band_cost, troops=troops
    )


def can_hire(state: State, special: SpecialEvent, player: str) -> bool:
    is_offered = special.kind and player in special.players and load_world().specials[special.kind].band
    return bool(is_offered) and state.prestige[player] >= state.house.band_cost


def list_secrets(state: State, player: str) -> list[str]:
    """Return a list with one private message to `player` about the coming year's special event in `state`, or an empty
    list if no event affects them or they are knocked out.
    """
    special = state.special
    if not special or not special.kind or player not in special.players or state.nations[player].out:
        return []
    entry = load_world().specials[special.kind]
    effect = describe_effect(state, special.kind, player)
    lines = [f"{entry.name} comes to {state.called(player)} in {state.year_name}: {effect}."]
    if special.kind == REVOLT:
        lines.append('Any action leaves the garrison behind. To give up the action instead, order "Stay at home".')
    if special.kind in SHORTAGES:
        lines.append("Tell the umpire how many AP they come to in all, before any battle is diced.")
    if entry.band:
        lines.append('To pay, order "Hire the allies".' if can_hire(state, special, player) else "You cannot pay.")
    return [" ".join(lines)]


def apply_special_event(turn: Turn, year: YearRecord) -> None:
    """Record in `year` the effects of its special event: the players who hire allies, the army points withheld and the
    players who stay at home.

    A famine or plague total is decided on `turn`, and takes its default if the umpire has not given it.
    """
    state, special = turn.position, year.special
    affected_players = [player for player in special.players if player in year.orders]
    year.hiring_players = [
        player for player in affected_players if year.orders[player].hire and can_hire(state, special, player)
    ]
    if special.kind in SHORTAGES:
        # A pending question would reveal the event, so `request_shortage_totals` asks only after the battles.
        _decide_shortages(turn, year, affected_players, is_required=False)
    for player in affected_players if special.kind == REVOLT else ():
        orders = year.orders[player]
        # A player with no target and no deficit gains nothing by acting, so they stay at home.
        if orders.stay_home or not (orders.targets or state.nations[player].deficit):
            year.players_at_home.append(player)
        else:
            year.withheld_points[player] = state.house.garrison


def request_shortage_totals(turn: Turn, year: YearRecord) -> None:
    """Ask the umpire on `turn` for each famine or plague total that is not yet given, and record it in `year`. Raise
    `TurnSuspendedError` while one is pending. Do nothing for other events, or if the rules revision is older than
    `RELEASE_2`.

    A player whose battle was diced is skipped: the roll used the default, and a sealed turn must reproduce it.
    """
    if year.special.kind not in SHORTAGES or turn.position.rules_revision < Revision.RELEASE_2:
        return
    diced_players = {
        force.side
        for answer in turn.answers.values()
        if isinstance(answer.question, Battle) and answer.source == "diced"
        for force in answer.question.sheet.forces
    }
    players = [
        player
        for player in year.withheld_points
        if player not in diced_players and f"{year.special.kind}/{player}" not in turn.results.decisions
    ]
    _decide_shortages(turn, year, players, is_required=True)


def _decide_shortages(turn: Turn, year: YearRecord, players: list[str], *, is_required: bool) -> None:
    """Ask the umpire on `turn` for the army points withheld from each of `players`, replacing any earlier answer, and
    record them in `year`.

    If an answer is missing, raise `TurnSuspendedError` if `is_required` is true, and otherwise use the default.
    """
    answers = {}
    for player in players:
        question = _build_shortage_decision(turn.position, year.special.kind or "", player)
        turn.answers.pop(question.key, None)
        answers[player] = turn.decide(question if is_required else replace(question, implicit_answer=question.default))
    year.withheld_points |= turn.need_all(answers)


def _build_shortage_decision(state: State, kind: str, player: str) -> Decision[int]:
    text = f"The total AP of all the {SHORTAGES[kind]} AP elements that the {kind} takes from {state.called(player)}"
    max_points = state.house.full_list
    return Decision(
        key=f"{kind}/{player}",
        text=text,
        rule="special-event",
        secret=True,
        private=True,
        player=None,
        parse_answer=lambda answer: parse_answer_as(ArmyPoints, answer, "Give the total army points, such as 40."),
        menu=lambda: Menu(
            [
                Section(
                    text, [Option(label=f"{AMOUNT_PLACEHOLDER} AP", value=AMOUNT_PLACEHOLDER, amount=(0, max_points))]
                )
            ]
        ),
        options=[],
        default=get_default_points(state, kind),
    )


def reveal_special_event(turn: Turn, year: YearRecord) -> None:
    """Emit `SpecialRevealed` on `turn` for the special event of `year`, and give each hiring player their allies at a
    cost in prestige. Do nothing if no event affected an active player.

    The charge is deferred until now because a fall in prestige would have revealed the event.
    """
    state, special = turn.position, year.special
    affected_players = [player for player in special.players if player in year.orders]
    if not special.kind or not affected_players:
        return
    effects = tuple(
        SpecialEventEffect(
            player=player,
            effect=describe_effect(state, special.kind, player, year.withheld_points.get(player)),
            missing=year.withheld_points.get(player, 0),
            hired=player in year.hiring_players,
            stayed_home=special.kind == REVOLT and player in year.players_at_home,
        )
        for player in affected_players
    )
    turn.emit(
        SpecialRevealed(special=special.kind, touched=effects, roll=special.roll, reach=special.reach, lot=special.lot)
    )
    for player in year.hiring_players:
        state.nations[player].bands.append(special.kind)
        turn.award(player, -state.house.band_cost, "hired-allies", "hire", special.kind)
