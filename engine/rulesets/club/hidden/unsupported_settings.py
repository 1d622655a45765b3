"""The house rules that a double-blind campaign rejects, because they would reveal hidden information."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from engine.kernel.problems import KeyPath
from engine.rulesets.club.amount_notation import parse_amount
from engine.rulesets.club.house_rules import ClubHouseRules


class UnsupportedSetting(NamedTuple):
    path: tuple[str, ...]
    is_enabled: Callable[[ClubHouseRules], object]
    consequence: str
    """What the setting would do, as the end of a sentence."""


def _has_blind_forces(rules: ClubHouseRules) -> bool:
    """Return whether any force under `rules` cannot see the adjacent places."""
    return rules.hidden is not None and 0 in rules.hidden.sight.values()


def _has_nonlocal_count(amount: int | str) -> bool:
    """Return whether `amount` counts anything that is not limited to the place of the battle."""
    terms = parse_amount(amount).terms if isinstance(amount, str) else ()
    return any(term.counted and term.counted.scope != "here" for term in terms)


UNSUPPORTED_SETTINGS = (
    UnsupportedSetting(("publish_orders",), lambda rules: rules.publish_orders, "show everybody's orders"),
    UnsupportedSetting(
        ("contingents",), lambda rules: rules.contingents, "tell players of battles that they cannot see"
    ),
    UnsupportedSetting(
        ("neutrals", "stand_in"),
        lambda rules: rules.neutrals and rules.neutrals.stand_in and "stand_in" in rules.neutrals.model_fields_set,
        "tell players of battles that they cannot see",
    ),
    UnsupportedSetting(
        ("capture", "by"), lambda rules: rules.capture.by == "claims", "let players take places that they cannot see"
    ),
    UnsupportedSetting(
        ("capture", "free_claims"),
        lambda rules: rules.capture.free_claims,
        "let players take places that they cannot see",
    ),
    UnsupportedSetting(
        ("events", "who"), lambda rules: rules.events and rules.events.who in ("leader", "last"), "show who is winning"
    ),
    UnsupportedSetting(
        ("battle_size", "per_place"),
        lambda rules: rules.battle_size and rules.battle_size.per_place,
        "show how much land the enemy holds",
    ),
    UnsupportedSetting(
        ("battle_size", "underdog"),
        lambda rules: rules.battle_size and rules.battle_size.underdog,
        "show how much land the enemy holds",
    ),
    UnsupportedSetting(
        ("battle_size", "per_vassal"),
        lambda rules: rules.battle_size and rules.battle_size.per_vassal,
        "show how many vassals the enemy has",
    ),
    UnsupportedSetting(
        ("battle_size", "per_neighbour"),
        lambda rules: rules.battle_size and rules.battle_size.per_neighbour and _has_blind_forces(rules),
        "show who holds the places next door",
    ),
    UnsupportedSetting(
        ("battle_size", "base"),
        lambda rules: rules.battle_size and _has_nonlocal_count(rules.battle_size.base),
        "show what the enemy has away from the battle",
    ),
)


def find_unsupported_settings(house_rules: ClubHouseRules) -> Iterator[tuple[KeyPath, str]]:
    """Yield the key path and error message of each of `UNSUPPORTED_SETTINGS` that `house_rules` enable together with
    `hidden`.
    """
    for path, is_enabled, consequence in UNSUPPORTED_SETTINGS:
        if house_rules.hidden and is_enabled(house_rules):
            yield path, f"In a double-blind campaign, this `{path[-1]}` would {consequence}. Take it out."
