"""Functions that templates call, so that no rule is duplicated in a template."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from engine.kernel.forms import FileModel
from engine.kernel.text import capitalize_first_letter, format_title
from engine.rulesets.club import status
from engine.rulesets.club.amount_notation import format_amount
from engine.rulesets.club.battle_sheets import format_earnings, format_rewards
from engine.rulesets.club.blocks import muster
from engine.rulesets.club.blocks.shop import get_item_name
from engine.rulesets.club.boons import get_title_name, list_perks
from engine.rulesets.club.counters import format_amounts
from engine.rulesets.club.grades import Participant, Report
from engine.rulesets.club.hidden.wording import format_sighted_strength, format_sighting_source, format_turn_date
from engine.rulesets.club.house_rules_validation import has_army_strength
from engine.rulesets.club.map_model import Traits
from engine.rulesets.club.rosters.views import ROSTER_VIEWS
from engine.rulesets.club.scene import iter_place_facts
from engine.rulesets.club.state import State
from engine.rulesets.club.triggers.wording import format_effects, format_trigger


class TraitRow(NamedTuple):
    """The name of a place kind or of one place, and the traits that are set for it."""

    name: str
    traits: Mapping[str, Any]


def list_trait_rows(state: State) -> list[TraitRow]:
    """Return a row for each place kind and each place in `state` that sets any trait."""
    default_names = {
        "any": f"Any {state.words.place}",
        "capital": f"{state.words.capital.with_article}, in its ruler’s hands",
    }
    named_models: list[tuple[str, FileModel]] = [
        (default_names.get(entry_id) or state.get_kind_name(entry_id), kind)
        for entry_id, kind in state.house.kinds.items()
    ]
    named_models += [(state.place_name(entry_id), place) for entry_id, place in state.world.chart.places.items()]
    rows = (
        TraitRow(name, model.model_dump(include={*Traits.model_fields}, exclude_none=True))
        for name, model in named_models
    )
    return [row for row in rows if row.traits]


class ResultRow(NamedTuple):
    """One row of a battle's result table."""

    label: str
    is_tick: bool
    values: Mapping[str, Any]
    """The reported value for each side. It is empty until the battle is fought."""


def build_result_rows(state: State, blank: Mapping[str, Any], report: Report | None) -> list[ResultRow]:
    """Return a row for each key of `blank`, the battle's blank report, with the values from `report` if given."""
    feats, field_labels = state.house.results.feats, get_report_labels(state)
    entries = [entry for side in (report.side_entries if report else ()) for entry in (side, *side.partners)]
    rows = []
    for key, default_value in blank.items():
        feat_id, is_checkbox, values = key.replace("_", "-"), isinstance(default_value, bool), dict[str, Any]()
        for side in entries:
            value = side.feats.get(feat_id, 0) if feat_id in feats else getattr(side, key, None)
            values[side.side] = bool(value) if is_checkbox else value
        rows.append(ResultRow(field_labels[key], is_checkbox, values))
    return rows


def get_feat_name(state: State, feat: str) -> str:
    return state.house.results.feats[feat].name or feat.replace("-", " ")


def format_feats(state: State, side: Participant) -> list[str]:
    return [
        get_feat_name(state, feat) + f" ×{feat_count}" * (feat_count > 1)
        for feat, feat_count in side.performed_feats.items()
    ]


def get_report_labels(state: State) -> dict[str, str]:
    """Return the label for each key of a side's entry in a battle report."""
    strength_label = capitalize_first_letter(state.words.strength.plural)
    base_labels = {"points": "Points scored", "lost": f"{strength_label} lost", "fled": f"{strength_label} fled"}
    base_labels |= {"ally_lost": "Lost by contingents", "ally_kills": "Destroyed by contingents"}
    return base_labels | {
        feat_id.replace("-", "_"): capitalize_first_letter(get_feat_name(state, feat_id))
        for feat_id in state.house.results.feats
    }


def format_grade_earnings(state: State, result: str, is_winner: bool) -> list[str]:
    """Return phrases for what the grade `result` earns the winner, or the loser if `is_winner` is false, excluding
    anything that depends on the margin.
    """
    return format_earnings(state, state.house.results.compute_earnings(result, None, is_winner=is_winner))


def get_ledger_labels(state: State) -> dict[str, str]:
    """Return the label of each ledger that the site lists for `state`, by ledger id. The label of `prestige` is
    empty.
    """
    counters = {counter: capitalize_first_letter(state.get_counter_name(counter)) for counter in state.house.counters}
    strength = {"strength": capitalize_first_letter(state.words.strength.plural)} if has_army_strength(state) else {}
    return {"prestige": "", **strength, **counters}


def get_score_history(positions: Sequence[State]) -> dict[str, list[int | None]]:
    """Return each player's score in each of `positions`, by player, with None before the player joins. The players are
    those of the last position.
    """
    return {
        player: [position.compute_score(player) if player in position.prestige else None for position in positions]
        for player in positions[-1].players
    }


def format_tie_breakers(state: State) -> list[str]:
    default_names = {"places": state.words.place.plural, "wins": f"{state.words.battle.plural} won"}
    return [default_names.get(criterion) or state.get_counter_name(criterion) for criterion in state.house.victory.ties]


def format_neighbours(state: State, place: str) -> list[str]:
    """Return the name of each neighbour of `place` in `state`, with the kind of link in parentheses if it is by sea,
    rough, or a road on a map of areas.
    """
    link_labels = {
        "seas": state.words.sea,
        "rough": "rough",
        "roads": state.words.road if state.world.board.areas else "",
    }
    links = {
        neighbour: link_labels.get(state.world.link_keys[place, neighbour])
        for neighbour in state.world.neighbours[place]
    }
    return [
        state.place_name(neighbour) + f" ({link_label})" * bool(link_label) for neighbour, link_label in links.items()
    ]


OPTIONAL_RULE_NAMES = (
    *("kinds", "armies", "movement", "attack", "challenge", "retreat", "capture", "support", "contingents", "siege"),
    *("neutrals", "war", "allies", "downfall", "supply", "winter", "muster", "income", "shop", "fortify", "raze"),
    *("gifts", "events", "triggers", "rosters", "army-kinds", "regroup", "rest", "hidden", "couriers"),
)
"""The rules that have a section on the rules page only while they are enabled."""

VIEWS: dict[str, Callable[..., Any]] = {
    **ROSTER_VIEWS,
    "get_counter_name": State.get_counter_name,
    "format_sighted_strength": format_sighted_strength,
    "format_sighting_source": format_sighting_source,
    "format_turn_date": format_turn_date,
    "get_title_name": get_title_name,
    "list_perks": list_perks,
    "rank_players_personally": lambda state: sorted(state.players, key=state.compute_personal_score, reverse=True),
    "list_counter_names": lambda state: [state.get_counter_name(counter) for counter in state.house.counters],
    "format_grade_earnings": format_grade_earnings,
    "list_place_facts": lambda state, place: [*iter_place_facts(state, place)],
    "get_feat_name": get_feat_name,
    "format_feats": format_feats,
    "has_army_strength": has_army_strength,
    "get_item_name": get_item_name,
    "get_report_labels": get_report_labels,
    "get_ledger_labels": get_ledger_labels,
    "compute_recruit_strength": muster.compute_recruit_strength,
    "format_amount": format_amount,
    "format_trigger": format_trigger,
    "format_effects": format_effects,
    "get_table_name": lambda state, table_id: state.house.get_table_name(table_id),
    "format_amounts": format_amounts,
    "get_counter_balances": status.get_counter_balances,
    "get_region_name": lambda state, region_id: state.world.chart.regions[region_id].name or format_title(region_id),
    "describe_relations": lambda state: [*status.describe_relations(state)],
    "build_result_rows": build_result_rows,
    "format_rewards": format_rewards,
    "get_optional_rule_names": lambda: OPTIONAL_RULE_NAMES,
    "get_score_history": get_score_history,
    "format_tie_breakers": format_tie_breakers,
    "format_neighbours": format_neighbours,
    "list_trait_rows": list_trait_rows,
}
