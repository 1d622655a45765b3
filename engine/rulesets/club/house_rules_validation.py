"""Validation of house rules that conflict. Each problem is reported at the line of the offending setting."""

from collections.abc import Iterator, Mapping
from typing import Any

from engine.kernel.documents import DocumentLocation
from engine.kernel.forms import FileModel
from engine.kernel.name_registry import validate_id
from engine.kernel.problems import KeyPath, Problem
from engine.kernel.text import format_count, format_suggestion, join_with_conjunction, quote_value, slugify
from engine.rulesets.club.counters import RESERVED_LEDGER_NAMES
from engine.rulesets.club.field_types import DEFAULT_COUNTER
from engine.rulesets.club.grades import DRAW, Side
from engine.rulesets.club.hidden.known_state import KnownState
from engine.rulesets.club.hidden.validation import find_hidden_contradictions, find_hidden_reference_errors
from engine.rulesets.club.house_rules import ClubHouseRules
from engine.rulesets.club.map_model import ANY_KIND, CAPITAL_KIND
from engine.rulesets.club.rosters.validation import find_roster_conflicts
from engine.rulesets.club.settings.event_table import find_line_conflicts
from engine.rulesets.club.state import State
from engine.rulesets.club.triggers.validation import validate_triggers
from engine.toolkit.dice import NEVER, parse_dice_expression
from engine.toolkit.position import UNTYPED_TROOPS
from engine.toolkit.troops import find_troop_type, parse_tally

type Conflict = tuple[KeyPath, str]
_REQUIRES_MARCH_MESSAGE = "Armies do not march here, so `{}` would do nothing. Take it out, or write `play: march`."
_REQUIRES_STRENGTH_MESSAGE = "`{}` needs armies with strength. Give `armies` a `strength`, or the players `troops`."
_SETTINGS_BY_PLAY_MODE = {
    "march": ("move", "retreat", "support", "contingents", "sieges", "supply", "winter"),
    "attack": ("attack",),
    "challenge": ("challenge",),
}
_CAPTURE_METHODS_BY_PLAY_MODE = {
    "march": ("entering", "staying", "winning", "claims", "umpire"),
    "attack": ("winning", "claims", "umpire"),
    "challenge": ("claims", "winning", "umpire"),
    "free": ("umpire", "winning", "claims"),
}
_REQUIRED_BLOCK_BY_TRAIT = {
    "income": "income",
    "recruits": "muster",
    "points": "battle_size",
    "defence": "battle_size",
    "stakes": "battle_size",
    "siege": "sieges",
    "resists": "neutrals",
}
"""The block without which each trait of a place has no effect."""


def validate_house_rules(state: State, location: DocumentLocation) -> Iterator[Problem]:
    """Yield the problems in the house rules of `state`, which were just set at `location`.

    A setting with no effect, or a wrong reference in `hidden`, is reported only if it is written at `location`, and not
    if it is left over from earlier rules.
    """
    for path, message in (
        *_find_contradictions(state),
        *find_roster_conflicts(state),
        *find_hidden_contradictions(state),
        *(
            conflict
            for conflict in (*_find_unused_settings(state), *find_hidden_reference_errors(state))
            if location.document.has_key_path((*location.key_path, *conflict[0]))
        ),
    ):
        yield location.document.create_problem((*location.key_path, *path), "settings", message, at_key=True)


def _find_contradictions(state: State) -> Iterator[Conflict]:
    for validator in (
        _validate_play_settings,
        _validate_result_settings,
        _validate_counter_settings,
        _validate_side_settings,
        _validate_calendar_settings,
        _validate_shop_settings,
        _validate_event_table,
        validate_triggers,
    ):
        yield from validator(state, state.house)


def _find_unused_settings(state: State) -> Iterator[Conflict]:
    house_rules = state.house
    for play, keys in _SETTINGS_BY_PLAY_MODE.items():
        for key in (
            key
            for key in keys
            if key in house_rules.model_fields_set and getattr(house_rules, key) and play != house_rules.play
        ):
            actual_play = house_rules.play
            yield (
                (key,),
                f"`{key}` is for `play: {play}`, and this is `play: {actual_play}`. Take it out, or change `play`.",
            )
    for kind, traits in house_rules.kinds.items():
        yield from ((("kinds", kind, key), message) for key, message in find_unused_traits(house_rules, traits))
    yield from _find_settings_requiring_strength(state, house_rules)
    yield from _find_settings_requiring_battle_size(house_rules)
    if house_rules.capture_method != "claims":
        claim_paths: list[KeyPath] = [
            ("capture", key) for key in house_rules.capture.model_fields_set & {"price", "claim_from"}
        ]
        claim_paths += [("results", "claim_every")] * bool(house_rules.results.claim_every)
        claim_paths += [
            ("results", "grades", grade_id, "claims")
            for grade_id, grade in house_rules.results.grades.items()
            if grade.claims or grade.loser_claims
        ]
        method = house_rules.capture_method
        yield from (
            (
                path,
                f"Places are taken by {method}, so claims buy nothing. Write `by: claims` under `capture`.",
            )
            for path in claim_paths
        )
    if house_rules.downfall and house_rules.downfall.then == "out":
        for key in house_rules.downfall.model_fields_set & {
            "overlord_scores",
            "vassals_pass",
            "by_agreement",
            "needs_leave",
            "may_rebel",
        }:
            yield ("downfall", key), f"`{key}` is about vassals. Take it out, or write `then: vassal`."
    if house_rules.armies and house_rules.play != "march" and house_rules.armies.per_place:
        yield ("armies", "per_place"), _REQUIRES_MARCH_MESSAGE.format("per_place")


def find_unused_traits(house_rules: ClubHouseRules, traits: FileModel) -> Iterator[tuple[str, str]]:
    """Yield the key and error message of each value in `traits` that has no effect under `house_rules`."""
    trait_values = traits.model_dump(exclude_defaults=True)
    for key, block in _REQUIRED_BLOCK_BY_TRAIT.items():
        if trait_values.get(key) and not getattr(house_rules, block):
            yield (
                key,
                f"`{key}` does nothing until the house rules have `{block}: yes`. Add that, or take this out.",
            )
    if trait_values.get("difficult") and house_rules.move.rough_stops_on == NEVER:
        yield (
            "difficult",
            "Rough ground does nothing until `move` has a `rough_stops_on`, such as 1-3. Add that, or take this out.",
        )


def has_army_strength(state: State) -> bool:
    """Return whether the house rules or any player's entry in `state` give armies strength or troops. Otherwise all
    armies are banners.
    """
    if isinstance(state, KnownState):
        return state.has_strength
    player_entries = state.campaign.players.values()
    has_player_strength = any(
        entry.troops or any(army.strength or army.troops for army in entry.armies.values()) for entry in player_entries
    )
    return has_player_strength or bool(state.house.armies and state.house.armies.strength)


def _find_settings_requiring_strength(state: State, house_rules: ClubHouseRules) -> Iterator[Conflict]:
    paths: list[KeyPath] = [
        ("muster",),
        ("contingents",),
        ("sieges", "loses"),
        ("winter", "loses"),
    ]
    paths += [("move", "storm_loses"), ("battle_size", "per_strength")]
    paths += [
        ("results", "grades", entry_id, key)
        for entry_id in house_rules.results.grades
        for key in ("loses", "loser_loses")
    ]
    paths += [("results", "feats", entry_id, "routs") for entry_id in house_rules.results.feats]
    paths += [("shop", entry_id, key) for entry_id in house_rules.shop for key in ("strength", "troops")]
    paths += [
        ("events", "table", line, "strength") for line in (house_rules.events.table if house_rules.events else ())
    ]
    for path in () if has_army_strength(state) else paths:
        if _get_setting(house_rules, path) not in (None, 0, "0"):
            yield path, _REQUIRES_STRENGTH_MESSAGE.format(path[-1])
    for entry in () if has_army_strength(state) else house_rules.iter_effects():
        for key in (key for key in ("losses", "reinforce", "troops") if getattr(entry.effect, key)):
            yield entry.path[:-1], _REQUIRES_STRENGTH_MESSAGE.format(key)
    if house_rules.supply and not has_army_strength(state) and house_rules.supply.dies_on == NEVER:
        yield ("supply",), "Banners have no strength to lose for want of supply. Add `dies_on`, such as 1-3."


def _find_settings_requiring_battle_size(house_rules: ClubHouseRules) -> Iterator[Conflict]:
    paths: list[KeyPath] = [("neutrals", "size"), *(("shop", entry_id, "points") for entry_id in house_rules.shop)]
    paths += [("counters", entry_id, "points") for entry_id in house_rules.counters]
    paths += [("events", "table", line, "points") for line in (house_rules.events.table if house_rules.events else ())]
    for path in (path for path in paths if _get_setting(house_rules, path) and not house_rules.battle_size):
        yield path, f"`{path[-1]}` is about the size of battles. Add a `battle_size` block, or take this out."


def _get_setting(node: Any, key_path: KeyPath) -> Any:
    """Return the value at `key_path` below `node`, or None if it is missing."""
    for key in key_path:
        node = node.get(key) if isinstance(node, dict) else getattr(node, str(key), None)
    return node


def _validate_play_settings(state: State, house_rules: ClubHouseRules) -> Iterator[Conflict]:
    if house_rules.play == "march" and not house_rules.armies:
        yield ("play",), "With `play: march`, players need armies. Add `armies: yes`, or say how many and how strong."
    if house_rules.play == "free" and house_rules.turn_order != "together":
        yield ("order",), "With `play: free` the umpire says what happens when. Take `order` out, or choose a `play`."
    if house_rules.turn_order == "any" and house_rules.play in ("march", "attack"):
        yield ("order",), "`order: any` is for `play: challenge`, where any game that is reported counts."
    if house_rules.capture_method not in _CAPTURE_METHODS_BY_PLAY_MODE[house_rules.play]:
        methods = join_with_conjunction(_CAPTURE_METHODS_BY_PLAY_MODE[house_rules.play], "or")
        yield (
            ("capture", "by"),
            f"With `play: {house_rules.play}`, places are taken by {methods}.",
        )
    if house_rules.sieges and house_rules.play == "march" and house_rules.capture_method in ("claims", "umpire"):
        yield ("sieges",), f"A siege takes a place, but `capture` says `by: {house_rules.capture_method}`. Keep one."
    if house_rules.armies and house_rules.armies.one_per and house_rules.armies.for_places:
        yield ("armies", "for_places"), "Give `one_per` or `for_places`, but not both."
    if (size_rules := house_rules.battle_size) and size_rules.most is not None and size_rules.most < size_rules.least:
        yield ("battle_size", "most"), f"`most` cannot be under `least`, which is {size_rules.least}."


def _validate_result_settings(state: State, house_rules: ClubHouseRules) -> Iterator[Conflict]:
    rules = house_rules.results
    if not rules.winning_grades:
        yield ("results", "grades"), "There must be a way to win. Add a grade, such as `victory: {score: 3}`."
    for grade_id in rules.grades:
        if grade_id in ("tie", "tied", "drawn", "stalemate"):
            yield (
                ("results", "grades", grade_id),
                f"The grade with no winner is `draw`. Write `draw: {{name: {grade_id}}}`.",
            )
        elif grade_id.split("-")[-1] in ("loss", "lose", "lost", "defeat"):
            yield (
                ("results", "grades", grade_id),
                "A grade is named for its winner. Give the win a `loser_score` instead.",
            )
    margin_paths: list[KeyPath] = [("results", key) for key in ("score_every", "claim_every") if getattr(rules, key)]
    margin_paths += [
        ("results", "grades", grade_id, "margin")
        for grade_id, grade in rules.grades.items()
        if grade.margin is not None
    ]
    for path in () if rules.margin else margin_paths:
        yield path, "Say what the margin is in: write `margin: points` or `margin: losses` under `results`."
    for key in (
        key
        for key, is_enabled in (("margin", rules.margin == "losses"), ("fled", rules.fled))
        if is_enabled and not rules.losses
    ):
        yield ("results", key), "That needs losses to be reported. Add `losses: yes`."
    for key in rules.grades[DRAW].model_fields_set if DRAW in rules.grades else ():
        if key.startswith("loser") or key in ("dies_on", "takes", "needs", "margin"):
            yield (
                ("results", "grades", DRAW, key),
                f"A draw has no `{key}`. Both sides have its `score`, `gains`, `claims` and `loses`.",
            )
    for feat in (feat for feat in rules.feats if feat.replace("-", "_") in Side.model_fields):
        yield ("results", "feats", feat), f"A report already has a key `{feat}`. Call this feat something else."


def validate_counter_ids(house_rules: ClubHouseRules, amounts: Mapping[str, object]) -> Iterator[str]:
    """Yield an error message for each key of `amounts` that is not a counter in `house_rules`."""
    for counter in amounts:
        if not house_rules.counters:
            yield "There is nothing to pay this in. Add `counters: [gold]`, or the like, to the house rules."
        elif counter != DEFAULT_COUNTER and counter not in house_rules.counters:
            hint = (
                format_suggestion(counter, house_rules.counters)
                or f" The counters are {join_with_conjunction(house_rules.counters)}."
            )
            yield f"There is no counter called {quote_value(counter)}.{hint}"


def _iter_counter_amounts(node: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Mapping[str, object]]]:
    """Yield the key path, prefixed by `path`, and the value of every non-empty mapping of counters to amounts below
    `node`. The top-level `tables`, `rosters` and `hidden` are skipped.
    """
    for key, value in vars(node).items() if isinstance(node, FileModel) else node.items():
        if (*path, key) in (("tables",), ("rosters",), ("hidden",)):
            continue
        if isinstance(value, dict) and value and not any(isinstance(item, FileModel) for item in value.values()):
            yield (*path, key), value
        elif isinstance(value, FileModel | dict):
            yield from _iter_counter_amounts(value, (*path, key))


def _validate_counter_settings(state: State, house_rules: ClubHouseRules) -> Iterator[Conflict]:
    for path, amounts in _iter_counter_amounts(house_rules):
        yield from ((path, error) for error in validate_counter_ids(house_rules, amounts))
    for counter_id, counter in house_rules.counters.items():
        if (
            error := f"{counter_id} is kept by the rules themselves. Call this counter something else."
            if counter_id in RESERVED_LEDGER_NAMES
            else validate_id(counter_id)
        ):
            yield ("counters", counter_id), error
        if not counter.least <= counter.start <= (counter.start if counter.most is None else counter.most):
            yield ("counters", counter_id), "A counter's `start` must lie between its `least` and its `most`."
    if gifts := house_rules.gifts:
        yield from (
            (("gifts", "counters"), error) for error in validate_counter_ids(house_rules, dict.fromkeys(gifts.counters))
        )
        if not (gifts.counters or gifts.places):
            yield ("gifts",), "Say what can be given, like `gifts: {counters: [gold], places: yes}`."
    if house_rules.income and not house_rules.counters:
        yield ("income",), "Income is paid in counters. Add `counters: [gold]`, or whatever yours is called."
    for criterion in (
        criterion
        for criterion in house_rules.victory.ties
        if criterion not in ("places", "wins", *house_rules.counters)
    ):
        choices = join_with_conjunction(["places", "wins", *house_rules.counters], "or")
        yield (
            ("victory", "ties"),
            f"A tie is broken by {choices}, not {quote_value(criterion)}.",
        )


def _validate_side_settings(state: State, house_rules: ClubHouseRules) -> Iterator[Conflict]:
    rules, campaign = house_rules.downfall, state.campaign
    if rules and rules.then == "vassal" and campaign.teams:
        yield ("downfall", "then"), "Vassals and teams do not go together. Write `then: out`, or take the teams out."
    players_without_capital = [player for player, entry in campaign.players.items() if not entry.capital]
    if rules and rules.when == "capital" and len(players_without_capital) == len(campaign.players):
        yield ("downfall",), "Nobody has a `capital` to lose. Give the players one each, or write `when: all-land`."
    if rules and rules.when == "capital" and house_rules.capture.capital == "never":
        yield (
            ("capture", "capital"),
            "No capital could ever fall, so nobody would have a `downfall`. Change one of the two.",
        )
    if (house_rules.victory.places or 0) > len(state.world.places):
        yield ("victory", "places"), f"The map has only {format_count(len(state.world.places), 'place')}."


def _validate_calendar_settings(state: State, house_rules: ClubHouseRules) -> Iterator[Conflict]:
    seasons = state.campaign.seasons
    timing_paths: list[KeyPath] = [
        ("income", "when"),
        ("muster", "when"),
        ("events", "when"),
        ("war", "declared"),
        ("victory", "land"),
    ]
    paths = [
        path
        for path in (*timing_paths, ("order",), ("armies", "returns"))
        if str(_get_setting(house_rules, path)).endswith("-year")
    ]
    for path in () if seasons else (*paths, *[("winter",)] * bool(house_rules.winter)):
        yield path, "There are no years without `seasons`. Add `seasons: [spring, summer, autumn]` above `house_rules`."
    for season in (season for season in house_rules.truce if season not in seasons):
        choices = join_with_conjunction(seasons) or "none"
        yield (
            ("truce",),
            f"There is no season called {quote_value(season)}. The `seasons` are {choices}.",
        )


def _validate_shop_settings(state: State, house_rules: ClubHouseRules) -> Iterator[Conflict]:
    kinds = {*house_rules.kinds, *(kind for place_kinds in state.world.kinds.values() for kind in place_kinds)} - {
        ANY_KIND,
        CAPITAL_KIND,
    }
    for item_id, item in house_rules.shop.items():
        for key, kind in (("kind", item.kind), *(("on", kind) for kind in item.on)):
            if kind and kind not in kinds:
                hint = format_suggestion(kind, kinds) or " Add it under `kinds`."
                yield (
                    ("shop", item_id, key),
                    f"There is no kind {quote_value(kind)}.{hint}",
                )
        if item.on and not item.kind:
            yield (
                ("shop", item_id, "on"),
                "`on` says which places can be changed, so the item needs a `kind` to change them to.",
            )
        if sum(map(bool, (item.kind, item.strength, item.troops))) > 1:
            yield ("shop", item_id), "An item gives one of `kind`, `strength` and `troops`. Make two items of it."
        if item.army and (not house_rules.armies or house_rules.play == "free"):
            yield (
                ("shop", item_id, "army"),
                "To buy an army, the rules need an `armies` block, and a `play` other than free.",
            )
        if error := item.troops and validate_troop_types(state, item.troops):
            yield ("shop", item_id, "troops"), error


def validate_troop_types(state: State, tally: str) -> str | None:
    """Return an error message if `tally` names a troop type that the campaign of `state` does not define, or else None.
    If it defines no types, any name is valid.
    """
    type_names = [
        name for type_id, troop_type in state.campaign.troops.items() for name in (type_id, troop_type.name) if name
    ]
    for troop_name in (
        troop_name
        for troop_name in parse_tally(tally)
        if troop_name != UNTYPED_TROOPS and type_names and not find_troop_type(troop_name, type_names)
    ):
        hint = (
            format_suggestion(slugify(troop_name), type_names)
            or f" The types are {join_with_conjunction(state.campaign.troops)}."
        )
        return f"There is no type of troops called {quote_value(troop_name)}.{hint}"
    return None


def _validate_event_table(state: State, house_rules: ClubHouseRules) -> Iterator[Conflict]:
    if not (rules := house_rules.events):
        return
    if not rules.table:
        yield ("events",), "Events need a `table`, with a line like `1: {name: Plague, text: ...}`."
    for line, message in find_line_conflicts(rules.table, parse_dice_expression(rules.dice)):
        yield ("events", "table", line), message
