"""The form for the house rules and the campaign's length, and the rules page that is previewed beside it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

from flask import render_template, request
from markupsafe import Markup

from engine.kernel.files import CampaignForm, HouseRules
from engine.kernel.input_schema import build_input_schema, get_child_schema
from engine.kernel.name_registry import NameRegistry
from engine.kernel.replay import Replay
from engine.kernel.settings import (
    build_nested_dict,
    diff_settings,
    dump_settings,
    get_setup_questions,
    list_inapplicable_paths,
)
from journal import api
from journal.web import schema_forms


@dataclass(frozen=True)
class HouseRulesForm:
    house_rules: HouseRules
    names: NameRegistry | None
    """The campaign's names, or None if it has no map yet."""

    @cached_property
    def root(self) -> schema_forms.GroupField:
        schema = build_input_schema(type(self.house_rules))
        return schema_forms.build_form(schema, self.names, dump_settings(self.house_rules))

    @cached_property
    def questions(self) -> dict[str, list[schema_forms.FormField]]:
        """The fields that answer each set-up question. A double-blind campaign's own settings come first."""
        fields_by_key = {".".join(form_field.path): form_field for form_field in schema_forms.walk_fields(self.root)}
        hidden_group = fields_by_key.get("hidden")
        hidden_questions = {"Who knows what?": [*hidden_group.children]} if hidden_group and hidden_group.value else {}
        return hidden_questions | {
            question: [fields_by_key[key] for key in keys]
            for question, keys in get_setup_questions(type(self.house_rules)).items()
        }

    @property
    def answer_names(self) -> set[str]:
        return {form_field.name for answers in self.questions.values() for form_field in answers}

    @property
    def hidden_ids(self) -> list[str]:
        return _list_hidden_ids(self.house_rules)


def list_length_keys(campaign: CampaignForm) -> list[str]:
    """Return the keys of campaign.yaml that set the length of `campaign`.

    These are whichever of `turns` and `years` are set, or else `turns`. If the rule set has no `turns` key, the result
    is `years` alone.
    """
    if "turns" not in type(campaign).model_fields:
        return ["years"]
    values = {"turns": getattr(campaign, "turns", None), "years": campaign.scheduled_years}
    return [key for key, value in values.items() if value] or ["turns"]


def build_campaign_form(replay: Replay[Any, Any], keys: Collection[str]) -> schema_forms.GroupField:
    """Return the form for `keys` of the campaign.yaml of `replay`. It has `umpire.plays` only if the campaign is
    double-blind.
    """
    values = dump_settings(replay.campaign) | {"years": replay.campaign.scheduled_years}
    schema = build_input_schema(type(replay.campaign))
    if not replay.is_hidden:
        umpire_schema = schema["properties"]["umpire"]
        properties = {key: child for key, child in umpire_schema["properties"].items() if key != "plays"}
        schema = schema | {"properties": schema["properties"] | {"umpire": umpire_schema | {"properties": properties}}}
    return schema_forms.build_form(schema, replay.position.names, values, keys=keys)


def list_edit_sentences(edit: api.HouseRulesEdit, names: NameRegistry) -> list[str]:
    old_values = dump_settings(edit.old)
    changes = build_nested_dict(diff_settings(old_values, dump_settings(edit.new)))
    return api.list_change_sentences(edit.new, changes, names, old_values)


def render_rules_preview(form: HouseRulesForm, apply_rules: Callable[[Mapping[str, Any]], api.Campaign]) -> str:
    """Return an HTML fragment with the rules page of the campaign that `apply_rules` builds from the submitted `form`.

    On failure it has the error messages instead. It also lists the fields to hide, unless the submitted values cannot
    be parsed.
    """
    hidden_ids, rules_text, messages = None, Markup(), []
    try:
        values = form.root.parse_value(request.form)
        hidden_ids = _list_hidden_ids(api.parse_house_rules(type(form.house_rules), values))
        rules_text = api.render_rules_text(apply_rules(values))
    except api.Refused as error:
        messages = list(dict.fromkeys(problem.message for problem in error.problems))
    except api.Trouble as error:
        messages = [str(error)]
    return render_template("parts/rules_preview.html", hidden_ids=hidden_ids, rules_text=rules_text, messages=messages)


def _list_hidden_ids(house_rules: HouseRules) -> list[str]:
    """Return the `x-condition-id` of each setting that has no effect under `house_rules`."""
    schema = build_input_schema(type(house_rules))
    paths = list_inapplicable_paths(house_rules)
    return sorted({reduce(get_child_schema, path, schema)["x-condition-id"] for path in paths})
