"""The menu, warnings, descriptions and mail phrases for orders, which are written before the chits are drawn."""

from collections.abc import Iterator
from dataclasses import replace

from engine.kernel.documents import DocumentLocation
from engine.kernel.menus import Menu, Option, Phrase, Section
from engine.kernel.problems import Problem
from engine.kernel.ruleset import Sentence
from engine.kernel.text import format_count, format_title
from engine.rulesets.governors import troops
from engine.rulesets.governors.armies import NO_EXTRAS_LABEL, Market, build_levy_menu, build_pre_draw_market
from engine.rulesets.governors.bids import Offer
from engine.rulesets.governors.chits import compute_next_offices
from engine.rulesets.governors.file_models import Orders
from engine.rulesets.governors.state import State

_CHAMPION_LABELS = {True: "Champion any petition", False: "Turn any petition away"}
_IDLE_HIRE_WARNING = "A consul's army fights no battle in this campaign, so these troops will not be hired or paid for."


def should_request_orders(state: State, player: str) -> bool:
    return state.house.consular_wars or compute_next_offices(state)[player] != "legate"


def iter_order_warnings(state: State, player: str, orders: Orders, location: DocumentLocation) -> Iterator[Problem]:
    """Yield a warning under `location` for each hire in the `orders` of `player` that may be useless in `state`, and
    for a bid made before the war die is known.
    """
    market = build_pre_draw_market(state, player)
    for kind, element_count in orders.hire.items():
        if element_count and (warning := _find_hire_warning(state, market, kind)):
            yield (location / "hire" / kind).problem("army", warning)
    if f"bid/{player}" in orders.decisions:
        message = "This bid is made blind: it is paid whatever the war die shows. Leave it out to see the die first."
        yield (location / "decisions" / f"bid/{player}").problem("bid", message, at_key=True)


def build_menu(state: State, player: str) -> Menu:
    market = build_pre_draw_market(state, player)
    levy_options = build_levy_menu(state, player, market)
    sections = [
        replace(section, options=[_attach_hire_warning(state, market, option) for option in section.options])
        for section in levy_options.sections
    ]
    if market.office != "legate":
        note = "Order nothing about your army, and you will be asked for it once you have seen your province."
        champion_options = [
            Option(label=label, path=("champion",), value=preference) for preference, label in _CHAMPION_LABELS.items()
        ]
        sections[0] = replace(sections[0], note=note)
        sections.append(
            Section("Friends and Allies", champion_options, "If you do not say, you are asked when one comes.")
        )
    return Menu(sections, levy_options.caps)


def describe_orders(state: State, player: str, orders: Orders) -> list[Sentence]:
    lines = [f"Use the {format_title(orders.list)} list"] if orders.list else []
    lines += [
        f"Hire {troops.format_troop_count(kind, element_count)}"
        for kind, element_count in orders.hire.items()
        if element_count
    ]
    if orders.senate:
        lines.append(f"Ask the Senate for {format_count(orders.senate, 'element')} of legionaries")
    if orders.has_army_orders and not orders.extra_count:
        lines.append(NO_EXTRAS_LABEL)
    if orders.champion is not None:
        lines.append(_CHAMPION_LABELS[orders.champion])
    return [Sentence(f"{line}.") for line in lines]


def list_phrases(state: State) -> list[Phrase]:
    """Return the phrases that the mail parser accepts for orders and for army, bid and petition decisions, with bids up
    to the pip limit in `state`.

    An army has the same phrases before and after the draw.
    """
    army_phrases = list(_iter_army_phrases())
    return [
        *army_phrases,
        *(replace(phrase, question="army") for phrase in army_phrases),
        *(Phrase(pattern, "none", question="bid") for pattern in ("no bid", "bid 0", "bid none")),
        *_iter_bid_phrases(state),
        Phrase("champion the petition", "yes", question="champion"),
        Phrase("refuse the petition", "no", question="champion"),
    ]


def _iter_army_phrases() -> Iterator[Phrase]:
    for name in ("polybian", "marian"):
        yield from (Phrase(wording, name, ("list",)) for wording in (name, f"use {name}", f"{name} list", f"go {name}"))
    for kind, code in troops.CODES_BY_KIND.items():
        unit_names = (
            troops.format_troop_count(kind, element_count).removeprefix(f"{element_count} ") for element_count in (1, 2)
        )
        for wording in dict.fromkeys((troops.format_troop_name(kind), code.lower(), *unit_names)):
            yield Phrase(f"hire {{n}} {wording}", "{n}", ("hire", kind))
    yield Phrase("hire an elephant", 1, ("hire", troops.ELEPHANT))
    for verb in ("ask", "petition"):
        for suffix in (
            "",
            " element",
            " elements",
            " legionaries",
            " element of legionaries",
            " elements of legionaries",
        ):
            yield Phrase(f"{verb} the senate for {{n}}{suffix}", "{n}", ("senate",))
    yield from (Phrase(wording, 0, ("senate",)) for wording in ("no extra troops", "raise no extra troops"))


def _iter_bid_phrases(state: State) -> Iterator[Phrase]:
    for pips in range(1, state.house.most_pips + 1):
        for verb, direction, sign in (("lower", "down", -1), ("raise", "up", 1)):
            bids = (
                f"{verb} the die by {pips}",
                f"bid {pips} {direction}",
                f"bid {direction} {pips}",
                f"{direction} {pips}",
            )
            for payment_suffix, gold_pips in (("", pips), (" with gold", pips), (" with prestige", 0)):
                yield from (
                    Phrase(bid + payment_suffix, Offer(sign * pips, gold_pips).raw_value, question="bid")
                    for bid in bids
                )


def _attach_hire_warning(state: State, market: Market, option: Option) -> Option:
    return (
        replace(option, warning=_find_hire_warning(state, market, option.path[1]))
        if option.path[0] == "hire"
        else option
    )


def _find_hire_warning(state: State, market: Market, kind: str) -> str | None:
    if market.office == "legate" and not state.house.consular_wars:
        return _IDLE_HIRE_WARNING
    offering_provinces = market.list_provinces_offering(state, kind)
    if len(offering_provinces) * 2 > len(market.provinces):
        return None
    province_names = state.names.join_display_names(offering_provinces, "or", "province")
    troop_name = troops.format_troop_name(kind)
    return f"You can hire {troop_name} only in {province_names}. If you draw another province, you pay nothing."
