"""Views for the players and their addresses, late entrants, handovers, the mailbox and the campaign's settings."""

from typing import Any

from flask import Blueprint, request, url_for

from engine.kernel.files import PlayerModel
from engine.kernel.input_schema import Schema, build_input_schema, get_child_schema
from engine.kernel.settings import SettingPath, dump_settings
from engine.kernel.text import format_count
from journal import api
from journal.web import schema_forms
from journal.web.context import (
    ActionResult,
    compute_digest,
    get_campaign_directory,
    get_form_value,
    get_request_fingerprint,
    get_valid_campaign,
    record_undoable_action,
    register_action,
    render_campaign_template,
)
from journal.web.house_rules_form import build_campaign_form, list_length_keys
from journal.web.views.recovery import copy_keys_to_submitted_directory

blueprint = Blueprint("club", __name__)

_EDITABLE_SETTINGS = ("title", "first_year", "last_turn", "dice", "site_url", "umpire")


def _get_page_url() -> str:
    return url_for("club.show_roster")


def _compute_address_book_version() -> str:
    return compute_digest(get_request_fingerprint(), api.read_address_book_text(get_campaign_directory()))


def _build_settings_form() -> schema_forms.GroupField:
    replay = get_valid_campaign().replay
    can_edit_teams = replay.is_hidden and all(turn.state == "open" for turn in replay.turns)
    return build_campaign_form(
        replay, [*_EDITABLE_SETTINGS, *["teams"] * can_edit_teams, *list_length_keys(replay.campaign)]
    )


def _get_player_schema() -> Schema:
    campaign_schema = build_input_schema(get_valid_campaign().replay.rules.campaign_form)
    return get_child_schema(campaign_schema["properties"]["players"], "player")


def _build_starting_position_form() -> schema_forms.GroupField:
    schema = _get_player_schema()
    keys = schema["properties"].keys() - PlayerModel.model_fields.keys()
    return schema_forms.build_form(schema, get_valid_campaign().replay.position.names, keys=keys)


def _compute_settings_version() -> str:
    """Return a digest of the settings alone, so that other changes to the campaign do not invalidate the form."""
    return compute_digest(_build_settings_form().value)


def _compute_faction_version(player: str) -> str:
    return compute_digest(_build_faction_form(player).value)


def _build_faction_form(player: str) -> schema_forms.GroupField:
    """Return the form for the editable fields of `player`. The starting position is editable until their first turn is
    locked.

    Raise `Trouble` if `player` does not exist, and `Refused` if the campaign is invalid.
    """
    replay = get_valid_campaign().replay
    if not (entry := replay.campaign.players.get(player)):
        raise api.Trouble("There is no such player.")
    keys = type(entry).model_fields.keys()
    has_played = any(turn.state != "open" for turn in replay.turns[entry.joins - 1 :])
    hidden_keys = (keys if has_played else PlayerModel.model_fields.keys()) - {"name", "colour", "history", "github"}
    return schema_forms.build_form(
        _get_player_schema(), replay.position.names, dump_settings(entry), keys=keys - hidden_keys
    )


@blueprint.get("/club/players/<player>")
def show_faction(player: str) -> str:
    return render_campaign_template(
        "faction.html",
        player=player,
        entries=_build_faction_form(player).children,
        version=_compute_faction_version(player),
    )


@register_action(blueprint, "/club/players/<player>", get_version=_compute_faction_version)
def save_faction(player: str) -> ActionResult:
    changes = schema_forms.parse_changed_keys(_build_faction_form(player), request.form)
    with record_undoable_action("the change to the faction"):
        api.change_settings(
            get_campaign_directory(), {("players", player, *path): value for path, value in changes.items()}
        )
    return ActionResult("The faction is saved.", redirect_url=_get_page_url())


@blueprint.get("/club")
def show_roster() -> str:
    get_valid_campaign()
    mail_config = api.load_address_book(get_campaign_directory())
    return render_campaign_template(
        "club.html",
        book=mail_config,
        book_stamp=_compute_address_book_version(),
        settings=_build_settings_form().children,
        settings_version=_compute_settings_version(),
        start=_build_starting_position_form().children,
    )


def _select_changed_values(
    new_values: dict[SettingPath, Any], old_values: dict[SettingPath, Any]
) -> dict[SettingPath, Any]:
    return {
        path: value or None for path, value in new_values.items() if (value or None) != (old_values.get(path) or None)
    }


def _parse_addresses(text: str) -> list[str] | str:
    address_list = text.replace(",", " ").replace(";", " ").split() if "<" not in text else [text]
    return address_list[0] if len(address_list) == 1 else address_list


@register_action(blueprint, "/club/addresses", get_version=_compute_address_book_version)
def save_addresses() -> ActionResult:
    mail_config, players = api.load_address_book(get_campaign_directory()), get_valid_campaign().replay.campaign.players
    new_values: dict[SettingPath, Any] = {
        ("players", player): _parse_addresses(get_form_value(f"address:{player}")) for player in players
    }
    old_values: dict[SettingPath, Any] = {
        ("players", player): _parse_addresses(" ".join(player_addresses))
        for player, player_addresses in mail_config.players.items()
    }
    with record_undoable_action("the addresses"):
        api.change_address_book(
            get_campaign_directory(),
            _select_changed_values(
                new_values | {("umpire",): get_form_value("umpire")}, old_values | {("umpire",): mail_config.umpire}
            ),
        )
    return ActionResult("The addresses are saved.", redirect_url=_get_page_url())


@register_action(blueprint, "/club/mailbox", get_version=_compute_address_book_version)
def save_mailbox() -> ActionResult:
    with record_undoable_action("the mailbox"):
        api.change_address_book(
            get_campaign_directory(), _parse_server_changes(api.load_address_book(get_campaign_directory()))
        )
        if password := request.form.get("password"):
            api.save_mail_password(get_campaign_directory(), password)
        account = api.verify_mail_account(get_campaign_directory())
    capabilities = [
        capability for capability, is_enabled in (("fetch", account.fetches), ("send", account.sends)) if is_enabled
    ]
    return ActionResult(
        f"The desk can {' and '.join(capabilities)} mail." if capabilities else "No mailbox is set up.",
        redirect_url=_get_page_url(),
    )


def _parse_server_changes(mail_config: api.MailConfig) -> dict[SettingPath, Any]:
    changes: dict[SettingPath, Any] = {}
    for protocol, server in (("imap", mail_config.imap), ("smtp", mail_config.smtp)):
        if not get_form_value(f"{protocol}:host"):
            changes[protocol,] = None
            continue
        new_values = {
            (protocol, key): schema_forms.convert_integer_strings(get_form_value(f"{protocol}:{key}"))
            for key in ("host", "port")
        }
        old_values: dict[SettingPath, Any] = {
            (protocol, key): getattr(server, key, None) for key in ("host", "port", "user")
        }
        changes |= _select_changed_values(new_values | {(protocol, "user"): get_form_value("user")}, old_values)
    return changes


@register_action(blueprint, "/club/settings", get_version=_compute_settings_version)
def save_settings() -> ActionResult:
    changes = schema_forms.parse_changed_keys(_build_settings_form(), request.form)
    is_deferred = get_valid_campaign().replay.campaign.sealed and changes.get(("dice",)) == "umpire"
    with record_undoable_action("the settings"):
        api.change_settings(get_campaign_directory(), changes)
    lines = ["This turn’s dice are sealed already, so you roll real dice from the next turn."] * is_deferred
    return ActionResult("The settings are saved.", lines, _get_page_url())


@register_action(blueprint, "/club/latecomer", get_version=None)
def add_late_player() -> ActionResult:
    entry = _build_starting_position_form().parse_value(request.form)
    with record_undoable_action("the latecomer"):
        player, first_turn = api.add_player(get_campaign_directory(), get_form_value("name"), entry)
        if get_form_value("address"):
            api.change_address_book(get_campaign_directory(), {("players", player): get_form_value("address")})
    return ActionResult(f"{get_form_value('name')} plays from turn {first_turn}.", redirect_url=_get_page_url())


@register_action(blueprint, "/club/handover")
def transfer_faction() -> ActionResult:
    with record_undoable_action("the handover"):
        first_turn = api.transfer_faction(get_campaign_directory(), get_form_value("player"), get_form_value("name"))
        api.change_address_book(
            get_campaign_directory(), {("players", get_form_value("player")): get_form_value("address") or None}
        )
    return ActionResult(f"{get_form_value('name')} takes over from turn {first_turn}.", redirect_url=_get_page_url())


@register_action(blueprint, "/club/keys", get_version=None)
def back_up_keys() -> ActionResult:
    report = copy_keys_to_submitted_directory()
    return ActionResult(
        f"Copied {format_count(report.files, 'file')} to {report.folder}.", redirect_url=_get_page_url()
    )
