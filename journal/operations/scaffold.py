"""Generation of a new campaign's initial files: campaign.yaml, a README for the players, and .gitignore."""

from collections.abc import Iterator, Mapping
from textwrap import wrap
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from engine.kernel.files import HouseRules
from engine.kernel.forms import FileModel, find_model_class, get_field_description
from engine.kernel.menus import Selection, build_answer
from engine.kernel.replay import Replay
from engine.kernel.ruleset import RuleSet
from journal.storage.json_schema import format_schema_comment
from journal.storage.yaml.emitter import MAX_LINE_WIDTH, format_yaml, iter_entry_lines

_template_environment = Environment(
    loader=PackageLoader(__package__), undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
)
_OPTIONAL_KEY_EXAMPLES = {
    "last_turn": 12,
    "repository": "our-club/our-campaign",
    "site_url": "https://our-club.github.io/our-campaign/",
    "umpire": {"name": "Your Name", "github": "your-login"},
    "sealed": True,
    "dice": "umpire",
    "schedule": {"timezone": "Europe/London", "orders_within": "7 days", "decisions_within": "2 days"},
}
"""Example values for the optional keys, which are written as comments."""


def render_campaign_file(rules: RuleSet[Any, Any], data: Mapping[str, Any], house_rules_yaml: str = "") -> str:
    """Return the text of campaign.yaml for `data`, with the key descriptions of `rules` as comments.
    `house_rules_yaml`, a preset's text, is appended in place of the commented default house rules.
    """
    lines = [f"# {rules.title}. {rules.credit}", "# After an edit, `fasti check` says whether all is still legal."]
    for key, field in rules.campaign_form.model_fields.items():
        if key in data:
            body = [
                *_iter_field_comments(find_model_class(field.annotation) or FileModel),
                *iter_entry_lines(key, data[key]),
            ]
        elif key in _OPTIONAL_KEY_EXAMPLES:
            body = [f"# {line}" for line in iter_entry_lines(key, _OPTIONAL_KEY_EXAMPLES[key])]
        elif not house_rules_yaml and isinstance(default := field.get_default(call_default_factory=True), HouseRules):
            body = [f"# {key}:", *(f"#   {line}" for line in _iter_house_rule_lines(default))]
        else:
            continue
        lines += ["", *_format_comment_lines(get_field_description(rules.campaign_form, key)), *body]
    lines += ["", *house_rules_yaml.splitlines()] if house_rules_yaml else []
    return format_schema_comment("campaign", None) + "".join(f"{line}\n" for line in lines)


def render_readme(replay: Replay[Any, Any]) -> str:
    """Return the text of the README for the campaign of `replay`, with instructions for the players."""
    pending_players = [] if replay.is_hidden else replay.players_without_orders  # An example order names a force.
    options = replay.rules.menu(replay.position, pending_players[0]).options if pending_players else []
    selection = Selection(options[0], options[0].amount[0] if options[0].amount else 0) if options else None
    return _template_environment.get_template("README.md").render(
        campaign=replay.campaign,
        rules=replay.rules,
        is_hidden=replay.is_hidden,
        players={player: replay.position.names.get_display_name(player) for player in replay.position.players},
        example=selection
        and {"player": pending_players[0], "label": selection.label, "sheet": format_yaml(build_answer([selection]))},
    )


def render_gitignore() -> str:
    return _template_environment.get_template("gitignore").render()


def _format_comment_lines(text: str, indent: str = "") -> list[str]:
    return [f"## {indent}{line}" for line in wrap(text, MAX_LINE_WIDTH, subsequent_indent="  " if indent else "")]


def _iter_field_comments(model: type[FileModel]) -> Iterator[str]:
    for key, field in model.model_fields.items():
        yield from _format_comment_lines(f"{field.alias or key}: {get_field_description(model, key)}", "  ")


def _iter_house_rule_lines(defaults: HouseRules) -> Iterator[str]:
    for key, value in defaults.model_dump(mode="json").items():
        first_line, *remaining_lines = iter_entry_lines(key, value, depth=1)
        yield f"{first_line:32}  # {get_field_description(type(defaults), key)}"
        yield from remaining_lines
