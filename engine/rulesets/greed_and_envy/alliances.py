"""Contingents, which are sent with both players' consent and return at the end of the year."""

from engine.rulesets.greed_and_envy.events import AllianceFailed, ContingentReturned, ContingentSent
from engine.rulesets.greed_and_envy.state import Turn, YearRecord


def send_contingents(turn: Turn, year: YearRecord) -> None:
    """Record in `year` each contingent that both its lender and its host ordered, and emit `ContingentSent` on `turn`.
    Emit `AllianceFailed` for each that only one of them ordered.
    """
    state = turn.position
    offers = [(player, state.get_ruler(orders.lend)) for player, orders in year.orders.items() if orders.lend]
    requests = [(state.get_ruler(orders.borrow), player) for player, orders in year.orders.items() if orders.borrow]
    for lender, host in dict.fromkeys(offers + requests):
        if (lender, host) in offers and (lender, host) in requests:
            year.lenders[host] = lender
            remaining_points = state.get_list_points(lender, is_lending=True)
            turn.emit(ContingentSent(lender=lender, host=host, points=state.house.contingent, lists=remaining_points))
        else:
            turn.emit(AllianceFailed(lender=lender, host=host, asked_by=lender if (lender, host) in offers else host))


def return_contingents(turn: Turn, year: YearRecord) -> None:
    for host, lender in year.lenders.items():
        losers = [loser for attack, loser in year.defeats if host in attack.sides and year.get_ally(host, attack)]
        defeat_count = losers.count(host)
        turn.emit(ContingentReturned(lender=lender, host=host, won=len(losers) - defeat_count, lost=defeat_count))
