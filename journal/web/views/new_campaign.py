"""Views for creating a campaign in a directory that has none."""

from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.utils import redirect

from engine.kernel.files import HouseRules
from engine.kernel.settings import SettingPath, diff_settings, dump_settings, get_setting
from engine.kernel.text import slugify
from journal import api
from journal.web import schema_forms
from journal.web.context import ActionResult, get_campaign_directory, get_desk_state, get_form_value, register_action
from journal.web.desk_registry import is_directory_chosen
from journal.web.error_handlers import has_campaign
from journal.web.house_rules_form import HouseRulesForm, build_campaign_form, list_length_keys, render_rules_preview

blueprint = Blueprint("founding", __name__)


def _get_selected_game() -> api.GameDescriptor | None:
    requested_ids = (request.args.get("rules"), request.args.get("preset"))
    return next(
        (descriptor for descriptor in api.list_games() if (descriptor.rules, descriptor.preset) == requested_ids), None
    )


def _require_selected_game() -> api.GameDescriptor:
    if not (descriptor := _get_selected_game()):
        raise api.Trouble("Choose the rules first.")
    return descriptor


def _build_forms(descriptor: api.GameDescriptor) -> tuple[schema_forms.GroupField, HouseRulesForm]:
    """Return the forms for the length and the house rules of the game `descriptor`.

    Ids are entered as free text, because the map depends on the players.
    """
    replay = api.build_sample_replay(descriptor)
    return build_campaign_form(replay, list_length_keys(replay.campaign)), HouseRulesForm(replay.position.house, None)


def _parse_settings(length_form: schema_forms.GroupField) -> dict[SettingPath, Any]:
    umpire: dict[SettingPath, Any] = {("umpire", "name"): get_form_value("umpire")} if get_form_value("umpire") else {}
    return {**schema_forms.parse_changed_keys(length_form, request.form), **umpire}


def _merge_player_defaults(values: Any, form: HouseRulesForm, preset_rules: HouseRules) -> Any:
    """Return a copy of the submitted `values` of `form`, with the entries added that `preset_rules` derives from the
    campaign's players, such as who reports to whom. A table that the umpire has changed is left as submitted.
    """
    sample_values, merged_values = dump_settings(form.house_rules), deepcopy(values)
    for path, value in diff_settings(sample_values, dump_settings(preset_rules)).items():
        if value is not None and get_setting(values, path[:-1]) == get_setting(sample_values, path[:-1]):
            get_setting(merged_values, path[:-1])[path[-1]] = value
    return merged_values


def _parse_umpire_player(player_names: list[str]) -> str:
    """Return the id of the player in the form field `plays`. Raise `BadArgument` unless that player is in
    `player_names`.
    """
    if (player := slugify(get_form_value("plays"))) not in map(slugify, player_names):
        raise api.BadArgument(f"You play as {get_form_value('plays')}, who is not among the players.")
    return player


def _parse_teams(player_names: list[str]) -> dict[SettingPath, Any]:
    """Return the campaign.yaml values for the form field `teams`, whose lines are like `Red: Ann, Bob`.

    Raise `BadArgument` if a line is malformed, or a member is in two teams or is not in `player_names`.
    """
    settings: dict[SettingPath, Any] = {}
    for line in filter(None, map(str.strip, get_form_value("teams").splitlines())):
        team_name, _, members_text = line.partition(":")
        members = [name.strip() for name in members_text.split(",") if name.strip()]
        if not (team := slugify(team_name)) or not members:
            raise api.BadArgument(f"Write each team on one line, like “Red: Ann, Bob”, not “{line}”.")
        settings["teams", team, "name"] = team_name.strip()
        for name in members:
            if slugify(name) not in map(slugify, player_names):
                raise api.BadArgument(f"{name} is in a team, but is not among the players. Put commas between names.")
            if settings.setdefault(("players", slugify(name), "team"), team) != team:
                raise api.BadArgument(f"{name} is in two teams.")
    return settings


def _parse_new_campaign(descriptor: api.GameDescriptor, player_names: list[str]) -> api.NewCampaign:
    return api.NewCampaign(
        player_names,
        descriptor.rules,
        get_form_value("title"),
        sealed="sealed" in request.form,
        preset=descriptor.preset,
        real_dice="real-dice" in request.form,
    )


@blueprint.get("/new")
def show_new_campaign() -> ResponseReturnValue:
    if has_campaign():
        return redirect(url_for("now.show_dashboard"))
    if not (descriptor := _get_selected_game()):
        directory = get_campaign_directory() if is_directory_chosen() else api.get_library_directory()
        return render_template("games.html", games=api.list_games(), folder=directory)
    length_form, rules_form = _build_forms(descriptor)
    is_hidden = api.build_sample_replay(descriptor).is_hidden
    return render_template("new.html", game=descriptor, length=length_form, form=rules_form, is_hidden=is_hidden)


@blueprint.post("/new/players")
def preview_players() -> str:
    return render_template("parts/players.html", players=api.parse_player_list(request.form.get("players", "")))


@blueprint.post("/new/preview")
def preview_rules_page() -> str:
    length_form, rules_form = _build_forms(descriptor := _require_selected_game())
    player_names = []
    with suppress(api.BadArgument):  # `preview_players` reports it.
        player_names = [player.name for player in api.parse_player_list(request.form.get("players", ""))]
    player_names += [f"Player {index + 1}" for index in range(len(player_names), descriptor.seats[0])]

    def apply_rules(house_rules: Mapping[str, Any]) -> api.Campaign:
        new_campaign = _parse_new_campaign(descriptor, player_names)
        settings = _parse_settings(length_form) | _parse_teams(player_names)
        replay = api.preview_new_campaign(new_campaign, settings, house_rules)
        return api.Campaign(get_desk_state().scratch_directory, replay)

    return render_rules_preview(rules_form, apply_rules)


@register_action(blueprint, "/new")
def create_campaign() -> ActionResult:
    length_form, rules_form = _build_forms(descriptor := _require_selected_game())
    players = api.parse_player_list(request.form.get("players", ""))
    if len(players) not in descriptor.seats:
        raise api.Trouble(f"This game is for {descriptor.player_count_text}, not {len(players)}.")
    house_rules, player_names = rules_form.root.parse_value(request.form), [player.name for player in players]
    settings = _parse_settings(length_form) | _parse_teams(player_names)
    if get_form_value("plays"):
        settings["umpire", "plays"] = _parse_umpire_player(player_names)
    new_campaign = _parse_new_campaign(descriptor, player_names)
    addresses: dict[SettingPath, str] = {("players", slugify(player.name)): player.address for player in players}
    addresses["umpire",] = get_form_value("umpire-address")
    campaign_directory = (
        get_campaign_directory()
        if is_directory_chosen()
        else api.choose_campaign_directory(new_campaign.title or descriptor.title).resolve()
    )
    campaign_directory.mkdir(parents=True, exist_ok=True)
    with api.record_undo(campaign_directory):  # One transaction, so that an invalid address writes nothing.
        report = api.found(campaign_directory, new_campaign)
        api.change_settings(campaign_directory, settings)
        preset_rules = api.get_current_house_rules(campaign_directory)
        api.set_house_rules(campaign_directory, _merge_player_defaults(house_rules, rules_form, preset_rules))
        api.change_address_book(campaign_directory, {path: address for path, address in addresses.items() if address})
    get_desk_state().campaign_directory = campaign_directory
    api.record_recent_campaign(campaign_directory)
    links = [("Put the journal on the web", url_for("publishing.show_hosting_guide"))]
    if api.open_campaign(campaign_directory).replay.is_hidden:
        links.insert(0, ("Say where the forces start", url_for("club.show_roster", _anchor="factions")))
    return ActionResult(f"{report.title} has begun.", links=links)
