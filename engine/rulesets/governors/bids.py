"""The secret bids on the war die."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from engine.kernel.forms import parse_answer_as
from engine.kernel.menus import Menu, Option, Section
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision, parse_keyword
from engine.kernel.text import format_count, format_possessive
from engine.rulesets.governors.events import BidShown
from engine.rulesets.governors.file_models import Bid
from engine.rulesets.governors.state import Front, Price, State, Turn
from engine.rulesets.governors.treasury import charge_player

_ANSWER_HINT = "Answer like {pips: -1, pay: gold} to lower the die, {pips: 2, pay: prestige} to raise it, or none."
_SHORTHAND_PATTERN = re.compile(r"(down|up)-(\d{1,3})(?:-with-(gold|prestige))?")


class Offer(NamedTuple):
    pips: int = 0
    gold_pips: int = 0
    """The number of pips that are paid in gold. The others are paid in prestige."""

    def compute_price(self, state: State) -> Price:
        house_rules = state.house
        return Price(
            self.gold_pips * house_rules.gold.pip, (abs(self.pips) - self.gold_pips) * house_rules.prestige.pip
        )

    @property
    def currencies(self) -> list[str]:
        """The currency of each pip, or a single entry if all pips use the same currency. It is empty for the empty
        bid.
        """
        pip_currencies = ["gold"] * self.gold_pips + ["prestige"] * (abs(self.pips) - self.gold_pips)
        return pip_currencies if len(set(pip_currencies)) > 1 else pip_currencies[:1]

    @property
    def raw_value(self) -> Any:
        return {"pips": self.pips, "pay": ", ".join(self.currencies)} if self.pips else "none"

    @property
    def shorthand(self) -> str:
        """The bid as one token, such as `down-1` or `up-2-with-prestige`. Valid only for a single-currency bid."""
        prefix = f"{'down' if self.pips < 0 else 'up'}-{abs(self.pips)}"
        return "none" if not self.pips else prefix if self.gold_pips else f"{prefix}-with-prestige"


def iter_affordable_offers(state: State, player: str) -> Iterator[Offer]:
    """Yield every bid up to the pip limit that `player` can pay for in `state`, starting with the empty bid."""
    yield Offer()
    for sign in (-1, 1):
        for pips in range(1, state.house.most_pips + 1):
            candidates = (Offer(sign * pips, gold_pips) for gold_pips in range(pips, -1, -1))
            yield from (
                offer for offer in candidates if not state.find_payment_error(player, offer.compute_price(state))
            )


def resolve_bids(turn: Turn, fronts: Sequence[Front]) -> dict[str, int]:
    """Ask both players of each non-consular front in `fronts` for a secret bid, and return the war die plus the bids,
    by province.

    Once all bids are in, emit a `BidShown` event on `turn` for each and charge its price. Until then, raise
    `TurnSuspendedError`.
    """
    state = turn.position
    bidders = {
        player: front.province
        for front in fronts
        if not state.world.provinces[front.province].consular
        for player in (front.roman, front.opponent)
    }
    bids = turn.need_all(
        {player: turn.decide(_build_bid_decision(state, player, province)) for player, province in bidders.items()}
    )
    totals = dict(state.war_dice)
    for player, bid in bids.items():
        province, price = bidders[player], bid.compute_price(state)
        totals[province] += bid.pips
        turn.emit(BidShown(key=f"bid/{player}", province=province, player=player, pips=bid.pips, **price._asdict()))
        charge_player(turn, player, price, "bid", "bid", province)
    return totals


def _build_bid_decision(state: State, player: str, province: str) -> Decision[Offer]:
    die, offers = state.war_dice[province], list(iter_affordable_offers(state, player))
    possessive = format_possessive(state.called(player))
    text = f"{possessive} secret bid on the war die of {die} in {state.get_province_name(province)}"
    max_aggression = max(
        (state.get_aggression(province, nation) for nation in state.world.provinces[province].nations), default=None
    )
    text += "" if max_aggression is None else f", where {max_aggression} or less rouses an enemy"
    options = [Option(label=_format_offer(state, offer), value=offer.raw_value) for offer in offers]
    return Decision(
        key=f"bid/{player}",
        text=text,
        rule="bid",
        secret=True,
        player=player,
        parse_answer=lambda answer: _parse_bid(state, player, answer),
        menu=lambda: Menu([Section(text, options, "Both bids are added to the die, and both are paid.")]),
        options=[offer.shorthand for offer in offers if len(offer.currencies) < 2],
        default="none",
        implicit_answer="none" if len(offers) == 1 else None,
    )


def _format_offer(state: State, offer: Offer) -> str:
    if not offer.pips:
        return "Bid nothing"
    price = offer.compute_price(state)
    price_text = (
        price
        if all(price._asdict()[currency] for currency in offer.currencies)
        else f"{price} ({', '.join(offer.currencies)})"
    )
    return f"{'Lower' if offer.pips < 0 else 'Raise'} the die by {abs(offer.pips)} for {price_text}"


def _parse_bid(state: State, player: str, answer: Any) -> Offer:
    """Return `answer` as an `Offer`. Raise `IllegalAnswerError` if it is malformed, exceeds the pip limit, or costs
    more than `player` can pay in `state`.
    """
    if parse_keyword(answer) in ("none", "no", "nothing", "pass", "0"):
        return Offer()
    if match := _SHORTHAND_PATTERN.fullmatch(parse_keyword(answer) or ""):
        answer = {"pips": int(match[2]) * (-1 if match[1] == "down" else 1), "pay": match[3]}
    bid = parse_answer_as(Bid, answer, _ANSWER_HINT)
    pips, max_pips = abs(bid.pips), state.house.most_pips
    if pips > max_pips:
        raise IllegalAnswerError(f"A player may bid at most {format_count(max_pips, 'pip')}, up or down, not {pips}.")
    currencies = bid.pay * pips if len(bid.pay) == 1 else bid.pay
    if len(currencies) != pips:
        raise IllegalAnswerError(
            f"`pay` is gold or prestige: one word for all the pips, or one for each of the {pips}."
        )
    offer = Offer(bid.pips, currencies.count("gold"))
    if error := state.find_payment_error(player, offer.compute_price(state)):
        raise IllegalAnswerError(error)
    return offer
