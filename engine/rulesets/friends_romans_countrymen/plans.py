"""Election plans, which assign an office and a province to every player."""

from functools import cache, lru_cache
from typing import Any

from engine.kernel.forms import PlayerId, parse_answer_as
from engine.kernel.menus import Constraint, Menu, Option, Section
from engine.kernel.name_registry import NameRegistry
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision, parse_keyword
from engine.kernel.text import format_count
from engine.rulesets.friends_romans_countrymen.calendar import Office
from engine.rulesets.friends_romans_countrymen.control import compute_provinces
from engine.rulesets.friends_romans_countrymen.events import Plan
from engine.rulesets.friends_romans_countrymen.file_models import Post
from engine.rulesets.friends_romans_countrymen.state import State


def build_extension_plan(state: State) -> Plan:
    """Return the plan in which every player in `state` stays in their province with an extended office."""
    return {player: _extend_post(state.posts[player]) for player in state.players}


def _list_elected_offices(state: State) -> tuple[Office, ...]:
    return (Office.CONSUL, Office.PRAETOR) if state.house.consuls else (Office.PRAETOR,)


def format_post(state: State, player: str, post: Post) -> str:
    return _build_post_option(state.names, player, post.office, post.province).label


def build_plan_decision(state: State, player: str, *, key: str, text: str, pass_option: Option) -> Decision[Plan]:
    """Return the secret decision in which `player` proposes a plan. The answer `pass_option` is parsed as an empty
    plan.

    `key` is the decision's id, and `text` is its prompt.
    """

    def parse_answer(answer: Any) -> Plan:
        if parse_keyword(answer) == pass_option.value:
            return {}
        hint = f"Answer {pass_option.value}, or give every player an office and a province."
        plan = parse_answer_as(dict[PlayerId, Post], answer, hint, state.names)
        _validate_plan(state, plan)
        return {candidate: plan[candidate] for candidate in state.players}

    return Decision(
        key=key,
        text=text,
        rule="plan",
        secret=True,
        player=player,
        parse_answer=parse_answer,
        menu=lambda: _build_plan_menu(state, text, pass_option),
        options=[pass_option.value],
        default=pass_option.value,
    )


def _extend_post(post: Post) -> Post:
    return _get_cached_post(post.office.extended_office, post.province)


@cache
def _get_cached_post(office: Office, province: str) -> Post:
    return Post(office=office, province=province)


def _validate_plan(state: State, plan: Plan) -> None:
    """Raise `IllegalAnswerError` unless `plan` gives exactly the players in `state` a legal office and a distinct
    existing province each, within the limit on consuls.
    """
    if set(plan) != set(state.players):
        raise IllegalAnswerError(
            f"A plan gives a post to each of {state.names.join_display_names(state.players)}, and to nobody else."
        )
    governors, existing_provinces = dict[str, str](), compute_provinces(state)
    for player, post in plan.items():
        name, extended_post = state.names.get_display_name(post.province, "province"), _extend_post(state.posts[player])
        if post.province not in existing_provinces:
            raise IllegalAnswerError(f"{name} is not a province yet.")
        if governors.setdefault(post.province, player) != player:
            raise IllegalAnswerError(
                f"{state.names.join_display_names([governors[post.province], player])} cannot both govern {name}."
            )
        if post.office is post.office.extended_office and post != extended_post:
            player_name = state.called(player)
            raise IllegalAnswerError(
                f"{player_name} cannot be {post.office} of {name}. They can stay on as {extended_post.office} of "
                f"{state.names.get_display_name(extended_post.province, 'province')}, or be consul or praetor anywhere."
            )
    if (
        sum(post.office is Office.CONSUL for post in plan.values())
        > (constraint := _build_consul_constraint(state)).most
    ):
        raise IllegalAnswerError(constraint.message)


def _build_consul_constraint(state: State) -> Constraint:
    return Constraint(state.house.consuls, f"Rome has at most {format_count(state.house.consuls, 'consul')}.")


def _build_plan_menu(state: State, text: str, pass_option: Option) -> Menu:
    names, existing_provinces = state.names, tuple(compute_provinces(state))
    sections = [Section(text, [pass_option])]
    constraints = {"consuls": _build_consul_constraint(state)}
    constraints |= {
        f"province/{province}": Constraint(1, f"{names.get_display_name(province, 'province')} takes one governor.")
        for province in existing_provinces
    }
    for player in state.players:
        extended_post = _extend_post(state.posts[player])
        options = [
            _build_post_option(names, player, extended_post.office, extended_post.province),
            *_build_new_post_options(names, player, _list_elected_offices(state), existing_provinces),
        ]
        sections.append(Section(f"A post for {state.called(player)}", options))
        constraints[f"post/{player}"] = Constraint(1, f"Give {state.called(player)} one post.", least=1)
    return Menu(sections, constraints)


@lru_cache(maxsize=64)
def _build_new_post_options(
    names: NameRegistry, player: str, offices: tuple[Office, ...], existing_provinces: tuple[str, ...]
) -> list[Option]:
    """Return an option for `player`, labelled from `names`, for each combination of `offices` and `existing_provinces`.
    The result is cached, because every plan offers nearly the same hundreds of options.
    """
    return [
        _build_post_option(names, player, office, province) for office in offices for province in existing_provinces
    ]


@lru_cache(maxsize=4096)
def _build_post_option(names: NameRegistry, player: str, office: Office, province: str) -> Option:
    label = f"{names.get_display_name(player, 'side')} as {office} of {names.get_display_name(province, 'province')}"
    uses = {f"post/{player}": 1, f"province/{province}": 1, "consuls": int(office is Office.CONSUL)}
    return Option(
        label=label, path=(player,), value=_get_cached_post(office, province).model_dump(mode="json"), uses=uses
    )
