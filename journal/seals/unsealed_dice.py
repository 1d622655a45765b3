"""Dice for a turn that has no sealed seed. Rolls that were undone give the same results when repeated."""

import secrets
from collections.abc import Mapping
from contextvars import ContextVar

from journal.seals import dice, secret_store
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign

active_seeds: ContextVar[dict[int, str] | None] = ContextVar("seeds_in_use", default=None)
"""Seeds by turn number, set while an undoable action is running."""


def get_draw_factory(campaign: Campaign, turn_number: int) -> dice.DrawFactory:
    """Return a draw factory for turn `turn_number` of `campaign`, from its saved seed if there is one.

    Otherwise use its seed in `active_seeds`, adding one if it has none, or system randomness if `active_seeds` is
    unset.
    """
    if staged_filesystem.is_file(seed_path := secret_store.get_directory(campaign) / _get_file_name(turn_number)):
        return dice.create_draw_factory(staged_filesystem.read_file(seed_path).hex(), ())
    if (seeds := active_seeds.get()) is not None:
        return dice.create_draw_factory(seeds.setdefault(turn_number, secrets.token_hex(32)), ())
    return lambda key: secrets.randbelow


def save_seeds(campaign: Campaign, seeds: Mapping[int, str]) -> None:
    """Write `seeds`, by turn number, to the data directory of `campaign`, so that every front end derives those turns'
    dice from them.
    """
    for turn_number, seed in seeds.items():
        secret_store.write_secret_file(campaign, _get_file_name(turn_number), bytes.fromhex(seed))


def _get_file_name(turn_number: int) -> str:
    return f"undone-dice-{turn_number:03}"
