"""Operations on the roster and settings: late entrants, handovers, addresses and other keys of campaign.yaml."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any

from engine.kernel.name_registry import validate_file_name, validate_id
from engine.kernel.problems import raise_if_problems
from engine.kernel.text import slugify
from journal.errors import BadArgument, Trouble
from journal.loader import edit_campaign, open_campaign
from journal.mail.config import CONFIG_PATH, MailConfig, load_mail_config
from journal.operations.file_editor import read_file
from journal.operations.validation import resolve_player_id
from journal.storage.campaign import Campaign
from journal.storage.transactions import open_transaction
from journal.storage.yaml.editor import YamlEditor


def add_player(campaign_directory: Path, name: str, entry: Mapping[str, Any]) -> tuple[str, int]:
    """Add a player called `name` to `campaign_directory`, with the starting position keys in `entry`.

    Return the player's id and the number of their first turn. Raise `BadArgument` if `name` is invalid or in use,
    `Refused` if `entry` is invalid, and `Trouble` if the campaign is over.
    """
    player = slugify(name := name.strip())
    if error := validate_id(player) or validate_file_name(player):
        raise BadArgument(error, "name")
    with _edit_campaign_file(campaign_directory) as (campaign, file):
        if player in campaign.replay.campaign.players:
            raise BadArgument(f"{name} is playing already.", "name")
        first_turn = _get_next_open_turn_number(campaign)
        entry = campaign.replay.rules.complete_player_entry(campaign.replay.position, entry)
        file.set_value(
            ("players", player), {"name": name} | ({"joins": first_turn} if first_turn > 1 else {}) | dict(entry)
        )
        file.save_file()
        replay = open_campaign(campaign_directory).replay
        if replay.rules.seat and replay.current and replay.current.number < first_turn:
            position = deepcopy(replay.current.after)
            position.prestige[player] = 0
            raise_if_problems(
                replay.rules.seat(position, player, replay.record.campaign.get_location("players", player))
            )
    return player, first_turn


def transfer_faction(campaign_directory: Path, player: str, name: str) -> int:
    """Transfer the faction of `player` in `campaign_directory` to the person called `name`. Return their first turn
    number.

    Raise `BadArgument` if `name` is empty or `player` is unknown, `Trouble` if the campaign is over, and `Refused` if
    it is or would become invalid.
    """
    if not (name := name.strip()):
        raise BadArgument("Say who takes it over.", "name")
    with _edit_campaign_file(campaign_directory) as (campaign, file):
        first_turn = _get_next_open_turn_number(campaign)
        file.append_item(
            ("players", resolve_player_id(campaign.replay, player), "handovers"), {"turn": first_turn, "name": name}
        )
    return first_turn


def change_settings(campaign_directory: Path, changes: Mapping[tuple[str, ...], Any]) -> None:
    """Apply `changes`, which maps key paths to values, to campaign.yaml in `campaign_directory`. None removes a key.

    A sealed turn that has committed to its dice keeps them, so `dice: umpire` applies from the next turn. Raise
    `Refused` if the result is invalid or alters a closed turn.
    """
    with _edit_campaign_file(campaign_directory) as (_, file):
        _apply_changes(file, changes)


def load_address_book(campaign_directory: Path) -> MailConfig:
    """Return the addresses and mail servers configured for `campaign_directory`.

    Raise `Refused` if campaign.yaml or the address book is invalid.
    """
    return load_mail_config(open_campaign(campaign_directory))


def read_address_book_text(campaign_directory: Path) -> str | None:
    """Return the text of the address book file of `campaign_directory`, or None if it is missing, too large or
    undecodable.
    """
    return read_file(campaign_directory, CONFIG_PATH)


def change_address_book(campaign_directory: Path, changes: Mapping[tuple[str, ...], Any]) -> MailConfig:
    """Apply `changes`, which maps key paths to values, to the address book of `campaign_directory`. None removes a key.

    Return the updated address book. Raise `Refused` if it is or would become invalid.
    """
    with open_transaction(campaign_directory):
        load_mail_config(campaign := open_campaign(campaign_directory))
        _apply_changes(file := YamlEditor(campaign_directory, CONFIG_PATH), changes)
        file.save_file()
        return load_mail_config(campaign)


@contextmanager
def _edit_campaign_file(campaign_directory: Path) -> Iterator[tuple[Campaign, YamlEditor]]:
    """Yield the campaign in `campaign_directory` and an editor of its campaign.yaml, in a transaction, and then save
    the file. Raise `Refused` if the campaign is or becomes invalid.
    """
    with edit_campaign(campaign_directory) as campaign:
        yield campaign, (file := YamlEditor(campaign_directory, campaign.replay.record.campaign.file))
        file.save_file()
        raise_if_problems(open_campaign(campaign_directory).replay.blocking_problems)


def _apply_changes(file: YamlEditor, changes: Mapping[tuple[str, ...], Any]) -> None:
    for key_path, value in changes.items():
        if value is None:
            file.remove_entry(tuple(map(slugify, key_path)))
        else:
            file.set_value(key_path, value)


def _get_next_open_turn_number(campaign: Campaign) -> int:
    if not (turn := campaign.replay.current):
        raise Trouble("The campaign is over.")
    return turn.number + (turn.state != "open")
