"""The sequence of play for one turn."""

from copy import copy

from engine.rulesets.club import armies, claims, victory
from engine.rulesets.club.blocks import (
    allies,
    contingents,
    downfall,
    forts,
    gifts,
    razing,
    shop,
    sieges,
    support,
    war,
    winter,
)
from engine.rulesets.club.blocks.diplomacy import expire_offers
from engine.rulesets.club.blocks.event_table import roll_events
from engine.rulesets.club.blocks.income import pay_income
from engine.rulesets.club.blocks.muster import muster_recruits
from engine.rulesets.club.blocks.regrouping import ARMY_ORDERS
from engine.rulesets.club.blocks.supply import apply_supply_attrition
from engine.rulesets.club.boons import expire_boons
from engine.rulesets.club.counters import initialize_new_counters
from engine.rulesets.club.hidden.couriers import forward_reports
from engine.rulesets.club.hidden.force_order_kinds import FORCE_ORDERS
from engine.rulesets.club.hidden.letters import LETTER_ORDER
from engine.rulesets.club.hidden.operations import clear_stale_orders, play_operations
from engine.rulesets.club.hidden.sight import record_sightings
from engine.rulesets.club.play_modes import attacks, challenges, free_play, marching
from engine.rulesets.club.rosters.orders import ROSTER_ORDERS
from engine.rulesets.club.rosters.units import expire_wounds
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.triggers.firing import fire_calendar_triggers, fire_event_triggers
from engine.rulesets.club.turn_order import HoldOrder
from engine.toolkit.orders import OrderBook
from engine.toolkit.sieges import lift_abandoned_sieges

_START_OF_TURN_ORDERS = (
    war.DeclareWarOrder(),
    downfall.GiveLeaveOrder(),
    shop.BuyOrder(),
    support.SupportOrder(),
    contingents.ContingentOrder(),
)
_WORKS_ORDERS = (forts.FortifyOrder(), razing.RazeOrder())
_DIPLOMACY_ORDERS = (
    *(gifts.GiveOrder(), gifts.CedeOrder()),
    *(war.OfferPeaceOrder(), allies.BreakAllianceOrder(), allies.OfferAllianceOrder()),
    *(downfall.RebelOrder(), downfall.ReleaseOrder(), downfall.SubmitOrder(), downfall.ProtectOrder()),
)
_CONDITIONAL_ORDERS = (
    claims.ClaimPreferenceOrder(),
    sieges.IfInvadedOrder(),
    marching.RetreatPreferenceOrder(),
    winter.WinterQuartersOrder(),
    LETTER_ORDER,
)
_PLAY_MODES = {"march": marching.play_marches, "attack": attacks.play_attacks, "challenge": challenges.play_challenges}

ORDER_BOOK: OrderBook[State] = OrderBook(
    [
        *(
            marching.MOVE_ORDER,
            *FORCE_ORDERS,
            marching.SALLY_ORDER,
            attacks.ATTACK_ORDER,
            challenges.ChallengeOrder(),
            free_play.FreeTextOrder(),
        ),
        *(*_START_OF_TURN_ORDERS[::-1], *_WORKS_ORDERS, *_DIPLOMACY_ORDERS),
        *(*ARMY_ORDERS, *ROSTER_ORDERS[::-1]),
        *(*_CONDITIONAL_ORDERS, HoldOrder()),
    ]
)
"""All order kinds, in menu order."""


def play_turn(turn: Turn) -> None:
    state = turn.position
    turn.asks_players = not state.house.hidden
    LETTER_ORDER.play(turn)
    _start_turn(turn)
    reservations = [(kind, kind.reserve_armies(turn)) for kind in ARMY_ORDERS]
    _fire_start_triggers(turn)
    if state.house.hidden:
        play_operations(turn)
    elif state.house.play in _PLAY_MODES:
        _PLAY_MODES[state.house.play](turn)
    if state.house.is_umpired:
        free_play.play_free_rounds(turn)
    fire_event_triggers(turn)
    claims.spend_claims(turn)
    apply_supply_attrition(turn)
    fire_event_triggers(turn)
    for kind in (*_WORKS_ORDERS, *_DIPLOMACY_ORDERS):
        kind.play(turn)
    for army_order_kind, army_orders in reservations:
        army_order_kind.apply_reservations(turn, army_orders)
    expire_wounds(turn)
    winter.resolve_winter(turn)
    lift_abandoned_sieges(turn)
    fire_event_triggers(turn)
    victory.score_land(turn)
    pay_income(turn)
    muster_recruits(turn)
    armies.adjust_army_counts(turn)
    for player in state.players:
        expire_boons(state, player, "turn")
    roll_events(turn)
    _fire_end_triggers(turn)
    claims.spend_claims(turn, has_free_claims=False)
    fire_event_triggers(turn)
    lift_abandoned_sieges(turn)
    if state.house.hidden:
        clear_stale_orders(turn)
    record_sightings(turn)
    forward_reports(turn)
    _end_turn(state)


def _start_turn(turn: Turn) -> None:
    initialize_new_counters(turn)
    for kind in (*ROSTER_ORDERS, *_START_OF_TURN_ORDERS):
        kind.play(turn)
    for works_kind in _WORKS_ORDERS:
        works_kind.reserve_armies(turn)
    turn.position.under_way = True


def _fire_start_triggers(turn: Turn) -> None:
    state = turn.position
    if state.season == state.calendar.first:
        fire_calendar_triggers(turn, "year-start")
    fire_calendar_triggers(turn, "turn-start")


def _fire_end_triggers(turn: Turn) -> None:
    state = turn.position
    fire_calendar_triggers(turn, "turn-end")
    if state.calendar.ends_year(state):
        fire_calendar_triggers(turn, "year-end")
    if state.house.triggers:
        next_state = copy(state)
        state.calendar.move_on(next_state)
        if victory.is_over(next_state):
            fire_calendar_triggers(turn, "campaign-end")


def _end_turn(state: State) -> None:
    """Expire the offers and clear the per-turn fields of `state`, clear its order of play at the end of a year, and
    advance the calendar.
    """
    expire_offers(state)
    state.under_way, state.busy, state.leave, state.spared = False, set(), set(), set()
    state.supports, state.contingents, state.won = {}, {}, {}
    state.trigger_cursor, state.firing_count, state.claims = 0, 0, []
    if state.calendar.ends_year(state):
        state.order = ()
    state.calendar.move_on(state)


def should_request_orders(state: State, player: str) -> bool:
    """Return whether `player` has a legal order in `state` that is not conditional. Conditional orders alone do not
    justify a reminder.
    """
    return any(kind not in _CONDITIONAL_ORDERS for kind, _ in ORDER_BOOK.iter_legal_orders(state, player))
