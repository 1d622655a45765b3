"""Boons: tabletop advantages that a player has bought or has received from an event."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.kernel.text import format_title, slugify
from engine.rulesets.club.settings.boons import Boon
from engine.rulesets.club.state import State


class HeldBoon(NamedTuple):
    """A boon that a player holds, and how many times."""

    key: str
    """The boon's source: `shop/ITEM`, `events/LINE`, or a key that starts with `triggers/` or `tables/`."""
    name: str
    boon: Boon
    times: int


def iter_held_boons(state: State, player: str) -> Iterator[HeldBoon]:
    """Yield the boons that `player` holds in `state`, skipping any that the house rules no longer define.

    The position stores only their keys, so that their text can be corrected at any time.
    """
    house_rules = state.house
    for key, quantity in state.boons.get(player, {}).items():
        source, _, source_id = key.partition("/")
        if source in ("triggers", "tables"):
            yield from _iter_trigger_boons(state, key, quantity)
        elif (
            boon := house_rules.shop.get(source_id)
            if source == "shop"
            else house_rules.events and house_rules.events.table.get(source_id)
        ):
            yield HeldBoon(key, boon.name or format_title(source_id), boon, quantity)


def _iter_trigger_boons(state: State, key: str, quantity: int) -> Iterator[HeldBoon]:
    """Yield `quantity` of the boon `key`, which is an effect's source followed by `/points` or `/perk`, as a
    `HeldBoon`, if that effect still exists in `state`.
    """
    source, _, field_name = key.rpartition("/")
    for entry in (entry for entry in state.house.iter_effects() if entry.source == source):
        points, note = (1, None) if field_name == "points" else (0, entry.effect.perk)
        yield HeldBoon(
            key, entry.name, Boon.model_construct(points=points, note=note, lasts=entry.effect.lasts), quantity
        )


def get_title_name(state: State, title: str) -> str:
    """Return the title whose slug is `title` as the house rules of `state` spell it, or `title` in title case if they
    lack it.
    """
    names = (entry.effect.title for entry in state.house.iter_effects())
    return next((name for name in names if name and slugify(name) == title), format_title(title))


def list_persistent_items(state: State) -> list[str]:
    """Return the ids of the shop items in `state` that a player retains after buying them: those with `points` or a
    `note`.
    """
    return [item_id for item_id, item in state.house.shop.items() if item.points or item.note]


def grant_boon(state: State, player: str, key: str, boon: Boon, quantity: int = 1) -> None:
    """Add `quantity` to the count of `boon` that `player` holds under `key` in `state.boons`. Do nothing if `boon` has
    neither `points` nor a `note`.
    """
    if boon.points or boon.note:
        player_boons = state.boons.setdefault(player, {})
        player_boons[key] = player_boons.get(key, 0) + quantity


def expire_boons(state: State, player: str, duration: str) -> None:
    """Remove from `state` the boons of `player` whose `lasts` setting equals `duration`, and any that the house rules
    no longer define.
    """
    state.boons[player] = {
        held_boon.key: held_boon.times
        for held_boon in iter_held_boons(state, player)
        if held_boon.boon.lasts != duration
    }


def list_perks(state: State, player: str, *, has_sources: bool = True) -> list[str]:
    """Return a `Name: text` line, for the battle sheet, for each perk of `player` in `state`: their own, and those of
    their titles, intact places, regions and boons.

    If `has_sources` is false, return only the distinct texts, sorted, and omit the titles.
    """
    places = [
        (state.place_name(place), state.get_trait(place, "perk"))
        for place in state.list_owned_places(player)
        if place not in state.razed
    ]
    regions = [
        (region.name or format_title(region_id), region.perk)
        for region_id, region in state.get_held_regions(player).items()
    ]
    boons = [
        (name + f" ×{quantity}" * (quantity > 1), boon.note)
        for _, name, boon, quantity in iter_held_boons(state, player)
    ]
    player_perk = state.called(player), state.campaign.players[player].perk
    titles = [("Title", get_title_name(state, title)) for title, holder in state.titles.items() if holder == player]
    if not has_sources:
        return sorted({text for _, text in (player_perk, *places, *regions, *boons) if text})
    return [f"{name}: {text}" for name, text in (player_perk, *titles, *places, *regions, *boons) if text]
