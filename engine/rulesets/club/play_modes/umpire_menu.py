"""The menus of all changes that the umpire can report or make by a ruling."""

from collections.abc import Iterator
from itertools import combinations

from engine.kernel.menus import AMOUNT_PLACEHOLDER, TEXT_PLACEHOLDER, Constraint, Menu, Option, Section
from engine.kernel.text import capitalize_first_letter
from engine.rulesets.club.blocks.shop import get_item_name
from engine.rulesets.club.boons import list_persistent_items
from engine.rulesets.club.counters import get_spendable_amount
from engine.rulesets.club.map_model import ANY_KIND, CAPITAL_KIND
from engine.rulesets.club.rosters.views import iter_unit_options
from engine.rulesets.club.state import NEUTRALS, State
from engine.rulesets.club.umpire_changes import NONE, SCORE, can_change_team
from engine.toolkit.position import UNTYPED_TROOPS

_MAX_AMOUNT = 9999
_CONFLICTING_CHANGES_MESSAGE = "One of these could undo the other. Make the second by a ruling of its own."


def build_report_menu(state: State) -> Menu:
    follow_up_note = "You are then asked what came of them."
    battle_section = Section(
        capitalize_first_letter(state.words.battle.plural),
        [*_iter_battle_options(state)],
        f"Each gets a sheet. {follow_up_note}",
    )
    closing_options = [
        Option(label="Nothing more happens", value="nothing"),
        Option(label="That is all: do not ask again", path=("done",), value=True),
    ]
    roll_section = Section("Rolls", [*_iter_roll_options(state)], follow_up_note)
    return _build_changes_menu(state, [battle_section, roll_section], [Section("Closing the turn", closing_options)])


def build_ruling_menu(state: State) -> Menu:
    return _build_changes_menu(state, [], [])


def _build_changes_menu(state: State, battle_sections: list[Section], closing_sections: list[Section]) -> Menu:
    vocabulary = state.words
    sections = [
        Section("Moves", [*_iter_move_options(state)]),
        *battle_sections,
        Section(capitalize_first_letter(vocabulary.place.plural), [*_iter_place_options(state)]),
        Section("Gains and losses", [*_iter_counter_options(state)]),
        Section(capitalize_first_letter(vocabulary.army.plural), [*_iter_army_options(state)]),
        Section("Rosters", [*iter_unit_options(state)]),
        Section("Players", [*_iter_player_options(state)]),
        Section(
            "The chronicle",
            [Option(label=f"Note: {TEXT_PLACEHOLDER}", path=("note",), value=TEXT_PLACEHOLDER, text=True)],
        ),
        Section("The end of the campaign", [*_iter_ending_options(state)]),
        *closing_sections,
    ]
    conflict_message = "{} cannot be destroyed and have its strength changed."
    constraints = {
        f"army/{army_id}": Constraint(2, conflict_message.format(state.format_army_title(army_id)))
        for army_id in state.armies
    }
    constraints |= {f"place/{place}": Constraint(1, _CONFLICTING_CHANGES_MESSAGE) for place in state.holders} | {
        "allegiance": Constraint(1, _CONFLICTING_CHANGES_MESSAGE)
    }
    return Menu([section for section in sections if section.options], constraints)


def _iter_move_options(state: State) -> Iterator[Option]:
    for army_id, army in state.armies.items():
        for place in (
            state.world.places if army.player in state.survivors and army_id not in state.merged_armies else ()
        ):
            verb = "moves to" if army.at else "is raised again at"
            label = f"{state.format_army_title(army_id)} {verb} {state.place_name(place)}"
            if place != army.at:
                yield Option(
                    label=label, path=("armies", army_id), value=place, at=army.at or place, to=army.at and place
                )


def _iter_battle_options(state: State) -> Iterator[Option]:
    for player in state.survivors:
        name = state.called(player)
        for place in state.world.places if len(state.world.places) > 1 else ():
            yield Option(
                label=f"{name} attacks at {state.place_name(place)}",
                path=("attacks", player, "at"),
                value=place,
                at=place,
            )
        for other_player in (*state.survivors, NEUTRALS):
            if other_player != player:
                yield Option(
                    label=f"{name} fights {state.called(other_player)}",
                    path=("attacks", player, "against"),
                    value=other_player,
                )


def _iter_roll_options(state: State) -> Iterator[Option]:
    for faces in (6, 10, 20, 100):
        for name in ("", *map(state.called, state.survivors)):
            label = f"Roll {AMOUNT_PLACEHOLDER} d{faces}" + f" for {name}" * bool(name)
            value = {"dice": AMOUNT_PLACEHOLDER, "faces": faces} | ({"why": name} if name else {})
            yield Option(label=label, path=("rolls",), listed=True, value=value, amount=(1, 20))
    yield Option(label=f"They decide: {TEXT_PLACEHOLDER}", path=("rolls_decide",), value=TEXT_PLACEHOLDER, text=True)


def _iter_place_options(state: State) -> Iterator[Option]:
    owners = dict.fromkeys(map(state.get_owner, state.survivors))
    for place, name in state.world.places.items():
        place_usage = {f"place/{place}": 1} if place in state.holders else {}
        for owner in (owner for owner in (*owners, NONE) if owner != state.holders.get(place, NONE)):
            label = f"{name} becomes nobody's" if owner == NONE else f"{name} goes to {state.called(owner)}"
            yield Option(label=label, path=("owners", place), value=owner, at=place, uses=place_usage)
        for kind in (
            kind for kind in state.house.kinds if kind not in (ANY_KIND, CAPITAL_KIND, *state.get_place_kinds(place))
        ):
            yield Option(label=f"{name} becomes: {kind.replace('-', ' ')}", path=("kinds", place), value=kind, at=place)
        for player in (
            candidate
            for candidate in state.survivors
            if state.owns(candidate, place) and state.capitals.get(candidate) != place
        ):
            label = f"{name} becomes the {state.words.capital} of {state.called(player)}"
            yield Option(label=label, path=("capitals", player), value=place, at=place, uses=place_usage)
        if place in state.sieges:
            label = f"The {state.words.siege} of {name} has lasted {AMOUNT_PLACEHOLDER} {state.words.turn.plural}"
            yield Option(label=label, path=("sieges", place), value=AMOUNT_PLACEHOLDER, amount=(0, 20), at=place)
        if state.house.raze:
            should_raze = place not in state.razed
            yield Option(
                label=f"{name} is {'razed' if should_raze else 'rebuilt'}",
                path=("razed", place),
                value=should_raze,
                at=place,
            )
        if state.house.fortify:
            label = f"{name} has {AMOUNT_PLACEHOLDER} {state.words.fort.plural}"
            yield Option(
                label=label,
                path=("forts", place),
                value=AMOUNT_PLACEHOLDER,
                amount=(0, state.house.fortify.most),
                at=place,
            )


def _iter_counter_options(state: State) -> Iterator[Option]:
    for player in state.survivors:
        for counter in (*state.house.counters, SCORE):
            name = state.words.score.plural if counter == SCORE else state.get_counter_name(counter)
            maximums = {
                "gain": _MAX_AMOUNT,
                "lose": _MAX_AMOUNT if counter == SCORE else get_spendable_amount(state, player, counter),
            }
            for verb in (verb for verb in maximums if maximums[verb]):
                label = f"{state.called(player)} {verb}s {AMOUNT_PLACEHOLDER} {name}"
                yield Option(
                    label=label, path=(verb, player, counter), value=AMOUNT_PLACEHOLDER, amount=(1, maximums[verb])
                )
        for item in list_persistent_items(state):
            label = f"{state.called(player)} now has {AMOUNT_PLACEHOLDER} × {get_item_name(state, item)}"
            yield Option(label=label, path=("items", player, item), value=AMOUNT_PLACEHOLDER, amount=(0, 9))


def _iter_army_options(state: State) -> Iterator[Option]:
    strength_label = state.words.strength.plural
    for army_id, army in state.armies.items():
        name, missing_strength = (
            state.format_army_title(army_id),
            _MAX_AMOUNT
            if UNTYPED_TROOPS in army.full
            else state.sum_troop_strength(army.full) - state.strength(army_id),
        )
        if army.at:
            yield Option(
                label=f"{name} is destroyed",
                path=("armies", army_id),
                value=NONE,
                at=army.at,
                uses={f"army/{army_id}": 2},
            )
        for key, verb, maximum in (
            ("losses", "loses", state.strength(army_id)),
            ("reinforce", "gains", missing_strength),
        ):
            if army.at and army.full and maximum > 0:
                label = f"{name} {verb} {AMOUNT_PLACEHOLDER} {strength_label}"
                yield Option(
                    label=label,
                    path=(key, army_id),
                    value=AMOUNT_PLACEHOLDER,
                    amount=(1, maximum),
                    at=army.at,
                    uses={f"army/{army_id}": 1},
                )
    for player in state.survivors if state.house.armies else ():
        for place, name in state.world.places.items():
            label = f"{state.format_clause(player, 'raises')} {state.words.army.with_article} at {name}"
            yield Option(label=label, path=("new_armies", player), value=place, at=place)


def _iter_player_options(state: State) -> Iterator[Option]:
    house_rules = state.house
    relations = {"war": "are at war", **({"peace": "make peace"} if house_rules.war else {}), "alliance": "are allied"}
    for player in state.players:
        name, should_eliminate = state.called(player), player not in state.out
        yield Option(
            label=f"{name} is {'out' if should_eliminate else 'back in'}", path=("out", player), value=should_eliminate
        )
        if player in state.overlords:
            yield Option(label=f"{name} is free", path=("overlords", player), value=NONE)
    for player in state.survivors:
        yield from _iter_allegiance_options(state, player)
    for first_player, second_player in (
        combinations(state.survivors, 2) if house_rules.war or house_rules.allies else ()
    ):
        for relation in relations if state.get_faction(first_player) != state.get_faction(second_player) else ():
            label = f"{state.called(first_player)} and {state.called(second_player)} {relations[relation]}"
            yield Option(label=label, path=("relations", first_player, second_player), value=relation)


def _iter_allegiance_options(state: State, player: str) -> Iterator[Option]:
    name, rules = state.called(player), state.house.downfall
    for team in state.campaign.teams if can_change_team(state, player) else ():
        if team != state.get_faction(player):
            label = f"{name} goes over to {state.called(team)}"
            yield Option(label=label, path=("teams", player), value=team, uses={"allegiance": 1})
    for other_player in state.survivors if rules and rules.then == "vassal" else ():
        if other_player not in (player, state.overlords.get(player), *state.overlords):
            label = f"{name} becomes the {state.words.vassal} of {state.called(other_player)}"
            yield Option(label=label, path=("overlords", player), value=other_player, uses={"allegiance": 1})


def _iter_ending_options(state: State) -> Iterator[Option]:
    yield Option(label="The campaign ends", path=("end",), value=True)
    for player in state.survivors:
        yield Option(
            label=f"{state.format_clause(player, 'wins')} the campaign", path=("winners",), listed=True, value=player
        )
