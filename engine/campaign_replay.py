"""The engine's entry point: the replay of a campaign under the rule set that it names."""

from typing import Any

from engine.kernel.campaign_record import CampaignRecord
from engine.kernel.documents import Document
from engine.kernel.files import FORMAT_VERSION
from engine.kernel.problems import Refused, raise_if_problems
from engine.kernel.replay import Replay, create_start_position, resume_replay
from engine.kernel.ruleset import RuleSet
from engine.kernel.text import format_suggestion, join_with_conjunction, quote_value, slugify
from engine.rulesets import PluginError, has_rule_set, list_rule_set_ids, load_rule_set


def replay_campaign(record: CampaignRecord) -> Replay[Any, Any]:
    """Replay every turn of `record`, and return the `Replay`, which includes any problems in a turn.

    Raise `Refused` if campaign.yaml or the map is invalid, or if a turn uses a rules revision from a later release.
    """
    rules = _load_campaign_rules(record.campaign)
    start_position = create_start_position(rules, record)
    return resume_replay(Replay(rules, record, start_position), record)


def _load_campaign_rules(campaign: Document) -> RuleSet[Any, Any]:
    """Load and return the rule set that `campaign` names.

    Raise `Refused` if `campaign` has parse errors or an unsupported format, or if the rule set is missing, unknown or
    cannot be loaded.
    """
    raise_if_problems(campaign.problems)
    data = campaign.data if isinstance(campaign.data, dict) else {}
    if (version := data.get("format") or str(FORMAT_VERSION)) != str(FORMAT_VERSION):
        message = (
            f"This Fasti reads format {FORMAT_VERSION}, not {quote_value(version)}. A later format needs a newer Fasti."
        )
        raise Refused([campaign.create_problem(("format",), "schema", message)])
    if not isinstance(rule_set_name := data.get("rules"), str):
        message = f"Name the rule set, as `rules: ...`. The rule sets are {join_with_conjunction(list_rule_set_ids())}."
        raise Refused([campaign.create_problem(("rules",), "schema", message)])
    if not has_rule_set(slugify(rule_set_name)):
        hint = (
            format_suggestion(slugify(rule_set_name), list_rule_set_ids())
            or f" The rule sets are {join_with_conjunction(list_rule_set_ids())}."
        )
        quoted_name = quote_value(rule_set_name)
        message = f"There is no rule set called {quoted_name}.{hint} If it is a package of its own, install that."
        raise Refused([campaign.create_problem(("rules",), "unknown-name", message)])
    try:
        return load_rule_set(slugify(rule_set_name))
    except PluginError as error:
        raise Refused([campaign.create_problem(("rules",), "setup", str(error))]) from error
