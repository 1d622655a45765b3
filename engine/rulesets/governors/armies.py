"""Raising each year's armies: the army list, hired troops, and legionaries from the Senate."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, get_args

from engine.kernel.documents import DocumentLocation
from engine.kernel.forms import parse_answer_as
from engine.kernel.menus import AMOUNT_PLACEHOLDER, Constraint, Menu, Option, Section
from engine.kernel.problems import IllegalAnswerError, KeyPath, Problem
from engine.kernel.questions import Decision, Roll, parse_keyword
from engine.kernel.revisions import Revision
from engine.kernel.text import format_count, format_possessive, format_title, join_with_conjunction
from engine.rulesets.governors import troops
from engine.rulesets.governors.chits import compute_next_offices, list_fronts
from engine.rulesets.governors.events import ArmyRaised
from engine.rulesets.governors.file_models import Levy, Office, Orders, RomanList
from engine.rulesets.governors.house_rules import House
from engine.rulesets.governors.state import Legions, Price, State, Turn
from engine.rulesets.governors.treasury import charge_player

DEFAULT_LIST: RomanList = "polybian"
NO_EXTRAS_LABEL = "Raise no extra troops"
_ANSWER_HINT = "Answer like {list: marian, hire: {auxilia: 1}, senate: 1}, or none."


class Market(NamedTuple):
    """A player's office and the provinces where they may hire: their own after the draw, or all possible ones before
    it.
    """

    office: Office | None
    provinces: Sequence[str]

    def list_provinces_offering(self, state: State, kind: str) -> list[str]:
        return [province for province in self.provinces if kind in state.world.provinces[province].hire]

    def list_hireable_kinds(self, state: State) -> list[str]:
        return [kind for kind in troops.CODES_BY_KIND if self.list_provinces_offering(state, kind)]


def build_pre_draw_market(state: State, player: str) -> Market:
    office = compute_next_offices(state)[player]
    return Market(
        office, state.world.list_provinces(consular=office == "legate") if office else list(state.world.provinces)
    )


def get_hire_price(house_rules: House, kind: str) -> int:
    return house_rules.gold.elephant if kind == troops.ELEPHANT else house_rules.gold.mercenary


def compute_senate_price(house_rules: House, element_count: int = 1) -> Price:
    return Price(house_rules.gold.senate * element_count, house_rules.prestige.senate * element_count)


def compute_levy_price(house_rules: House, levy: Levy) -> Price:
    senate_price = compute_senate_price(house_rules, levy.senate)
    return Price(
        senate_price.gold
        + sum(get_hire_price(house_rules, kind) * element_count for kind, element_count in levy.hire.items()),
        senate_price.prestige,
    )


def validate_orders(state: State, player: str, orders: Orders, location: DocumentLocation) -> Iterator[Problem]:
    """Yield a problem below `location` for each of the `orders` of `player` that no possible draw of the chits in
    `state` would make legal.
    """
    market = build_pre_draw_market(state, player)
    for path, message in _iter_levy_errors(state, player, orders, market):
        yield DocumentLocation(location.document, (*location.key_path, *path)).problem("army", message)
    if orders.champion and market.office == "legate":
        message = f"{state.called(player)} is a legate this year, and only a governor hears petitions. Take this out."
        yield (location / "champion").problem("petition", message)


def raise_armies(turn: Turn) -> None:
    state = turn.position
    rolls = {
        player: turn.die(f"list/{player}", f"The list of {format_possessive(state.called(player))} consul")
        for player in state.list_office_holders("legate")
    }
    levies = turn.need_all({player: turn.decide(_build_army_decision(turn, player)) for player in state.posts})
    for player, levy in levies.items():
        _raise_army(turn, player, levy, rolls.get(player))


def build_levy_menu(state: State, player: str, market: Market) -> Menu:
    house_rules, funds = state.house, state.get_funds(player)
    list_options = [
        Option(label=f"Use the {format_title(name)} list", path=("list",), value=name) for name in get_args(RomanList)
    ]
    extra_options = [
        _build_extra_option(
            state,
            player,
            f"Hire {troops.format_troop_name(kind)} ({AMOUNT_PLACEHOLDER})",
            ("hire", kind),
            Price(get_hire_price(house_rules, kind)),
        )
        for kind in market.list_hireable_kinds(state)
    ]
    price_note = f"An element costs {house_rules.gold.mercenary} gold"
    if market.list_provinces_offering(state, troops.ELEPHANT):
        price_note += f", and an elephant {house_rules.gold.elephant}"
    if market.office != "legate":
        label = f"Ask the Senate for legionaries ({AMOUNT_PLACEHOLDER})"
        extra_options.append(_build_extra_option(state, player, label, ("senate",), compute_senate_price(house_rules)))
        price_note += f". One from the Senate costs {compute_senate_price(house_rules)}"
    location_text = f" in {state.get_province_name(market.provinces[0])}" if len(market.provinces) == 1 else ""
    sections = [
        Section(f"Army list{location_text}", list_options if market.office != "legate" else []),
        Section(
            f"Extra troops{location_text}, for this year",
            [option for option in extra_options if option],
            f"{price_note}.",
        ),
    ]
    constraints = {
        "extras": Constraint(
            house_rules.most_extras, f"An army takes at most {format_count(house_rules.most_extras, 'extra element')}."
        ),
        "gold": Constraint(funds.gold, f"You have {funds.gold} gold, and nobody may go into debt."),
        "prestige": Constraint(funds.prestige, f"You have {funds.prestige} prestige, and nobody may go into debt."),
    }
    return Menu([section for section in sections if section.options], constraints)


def _build_extra_option(
    state: State, player: str, label: str, path: tuple[str, ...], unit_price: Price
) -> Option | None:
    """Return the option to buy extra elements at `unit_price`, or None if `player` can buy none.

    `label` is the option's text, and `path` is its key path in the orders.
    """
    affordable_counts = (
        balance // cost for balance, cost in zip(state.get_funds(player), unit_price, strict=True) if cost
    )
    max_count = min([state.house.most_extras, *affordable_counts])
    uses = {"extras": 1, **unit_price._asdict()}
    return (
        Option(label=label, path=path, value=AMOUNT_PLACEHOLDER, amount=(1, max_count), uses_each=uses)
        if max_count
        else None
    )


def _iter_levy_errors(state: State, player: str, levy: Levy, market: Market) -> Iterator[tuple[KeyPath, str]]:
    """Yield the key path and the message of each error in the `levy` of `player`, given their funds in `state` and the
    office and provinces in `market`.
    """
    name, max_extras = state.called(player), state.house.most_extras
    if market.office == "legate" and levy.list:
        yield ("list",), f"{name} is a legate this year, and their consul's list is diced. Take `list` out."
    if market.office == "legate" and levy.senate:
        yield ("senate",), f"{name} is a legate this year, and may not petition the Senate. They can only `hire`."
    location_text = (
        state.get_province_name(market.provinces[0])
        if len(market.provinces) == 1
        else f"any province that {name} can draw"
    )
    offer_text = join_with_conjunction(market.list_hireable_kinds(state), "or") or "nothing"
    for kind, element_count in levy.hire.items():
        if element_count and not market.list_provinces_offering(state, kind):
            yield (
                ("hire", kind),
                f"No {troops.format_troop_name(kind)} can be hired in {location_text}. They can hire {offer_text}.",
            )
    key_path = ("hire",) if levy.hire else ("senate",)
    if levy.extra_count > max_extras:
        limit_text = format_count(max_extras, "extra element")
        yield (
            key_path,
            f"An army takes at most {limit_text}, hired or from the Senate, not {levy.extra_count}.",
        )
    elif error := state.find_payment_error(player, compute_levy_price(state.house, levy)):
        yield key_path, error


def _build_army_decision(turn: Turn, player: str) -> Decision[Levy]:
    """Return the decision on the army of `player` in `turn`. The player's army orders, if any, are its standing answer,
    and it is answered implicitly if that army cannot fight this year.
    """
    state, orders = turn.position, turn.orders[player]
    post = state.posts[player]
    market = Market(post.office, [post.province])
    is_governor, can_fight = post.office == "governor", any(front.roman == player for front in list_fronts(state))
    is_corrected = state.rules_revision >= Revision.RELEASE_2
    # Release 1 bought the ordered extras of a player who was certain to be a legate.
    include_extras = can_fight or (not is_corrected and compute_next_offices(turn.before)[player] == "legate")
    default_answer = {"list": state.schools.get(player, DEFAULT_LIST)} if is_governor else "none"
    affordable_kinds = [
        kind
        for kind in market.list_hireable_kinds(state)
        if not any(_iter_levy_errors(state, player, Levy(hire={kind: 1}), market))
    ]

    def parse_answer(answer: Any) -> Levy:
        levy = parse_answer_as(Levy, _expand_shorthand(answer), _ANSWER_HINT, state.names)
        if errors := [message for _, message in _iter_levy_errors(state, player, levy, market)]:
            raise IllegalAnswerError(" ".join(errors))
        return Levy(list=levy.list) if is_corrected and not can_fight else levy

    def build_menu() -> Menu:
        base_menu = build_levy_menu(state, player, market)
        no_extras_sections = (
            [] if is_governor else [Section("Or go as you are", [Option(label=NO_EXTRAS_LABEL, value="none")])]
        )
        return Menu([*base_menu.sections, *no_extras_sections], base_menu.caps)

    return Decision(
        key=f"army/{player}",
        text=f"The army that {state.called(player)} raises in {state.get_province_name(post.province)}",
        rule="army",
        player=player,
        parse_answer=parse_answer,
        menu=build_menu,
        options=[*(get_args(RomanList) if is_governor else ()), *affordable_kinds, "none"],
        default=default_answer,
        standing=_build_answer_from_orders(state, orders, market, include_extras=include_extras)
        if orders.has_army_orders
        else None,
        implicit_answer=None if can_fight else default_answer,
    )


def _expand_shorthand(answer: Any) -> Any:
    """Convert a string or list such as `marian, 2 psiloi` to a mapping with `list` and `hire`, and return any other
    `answer` unchanged.

    Raise `IllegalAnswerError` if it names more than one army list.
    """
    parts = answer.split(",") if isinstance(answer, str) else answer
    if not isinstance(parts, list):
        return answer
    list_names = [part for part in parts if parse_keyword(part) in get_args(RomanList)]
    if len(list_names) > 1:
        raise IllegalAnswerError("An army has one list: polybian or marian.")
    return {"list": next(iter(list_names), None), "hire": [part for part in parts if part not in list_names]}


def _build_answer_from_orders(state: State, orders: Orders, market: Market, *, include_extras: bool) -> Any:
    """Return `orders` as an answer to the army decision, or `none` if nothing in them applies.

    Orders are written before the draw, so anything that the chits make illegal or unnecessary is dropped and not paid
    for. `market` holds the drawn office and province. Hired and Senate elements are omitted unless `include_extras` is
    true.
    """
    hire = {
        kind: element_count
        for kind, element_count in orders.hire.items()
        if include_extras and market.list_provinces_offering(state, kind)
    }
    governor_fields = (
        {"list": orders.list, "senate": orders.senate if include_extras else 0} if market.office == "governor" else {}
    )
    return {key: value for key, value in (governor_fields | {"hire": hire}).items() if value} or "none"


def _raise_army(turn: Turn, player: str, levy: Levy, roll: Roll | None) -> None:
    state, orders, key = turn.position, turn.orders[player], f"army/{player}"
    house_rules, province = state.house, state.posts[player].province
    if roll:
        army_list: RomanList = "marian" if roll.value >= house_rules.marian_from else "polybian"
    else:
        army_list = state.schools[player] = levy.list or state.schools.get(player, DEFAULT_LIST)
    hired_counts = {kind: levy.hire[kind] for kind in troops.CODES_BY_KIND if levy.hire.get(kind)}
    extras = [troops.LEGIONARY_CODE] * levy.senate + [
        troops.CODES_BY_KIND[kind] for kind, element_count in hired_counts.items() for _ in range(element_count)
    ]
    state.legions[player] = Legions(army_list, house_rules.consular_lists if roll else 1, tuple(extras))
    unmet_orders = [kind for kind in troops.CODES_BY_KIND if orders.hire.get(kind) and kind not in hired_counts]
    unmet_orders += ["senate"] if orders.senate > levy.senate else []
    price, senate_price = compute_levy_price(house_rules, levy), compute_senate_price(house_rules, levy.senate)
    turn.emit(
        ArmyRaised(
            key=key,
            player=player,
            province=province,
            list=army_list,
            roll=roll,
            hired=hired_counts,
            senate=levy.senate,
            gold=price.gold,
            prestige=price.prestige,
            unmet=tuple(unmet_orders) if turn.answers[key].given_by == "standing" else (),
        )
    )
    charge_player(turn, player, Price(price.gold - senate_price.gold), "army", "mercenaries", province)
    charge_player(turn, player, senate_price, "army", "senate", province)
