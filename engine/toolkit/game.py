"""`map_rules`, which assembles a rule set from toolkit components, and the phases common to most map games."""

from typing import Any

from engine.kernel.questions import Decision, RandomSource
from engine.kernel.ruleset import Bot, RuleSet
from engine.toolkit import scenes, views
from engine.toolkit.battles import apply_losses, build_battle
from engine.toolkit.forces import add_troops, raise_army, recruits
from engine.toolkit.holding import find_occupiers, transfer_place
from engine.toolkit.map_editor_schema import MAP_PLAN
from engine.toolkit.meetings import iter_meeting_rounds, reset_march_state
from engine.toolkit.orders import OrderBook
from engine.toolkit.position import MapPosition, MapTurn
from engine.toolkit.retreats import Retreating, find_nearest_safe_place, retreat_armies
from engine.toolkit.rulings import MapResults, apply_ruling
from engine.toolkit.setup import MapCampaign
from engine.toolkit.sieges import Besieging, besiege_places, lift_abandoned_sieges


def map_rules[S: MapPosition](order_book: OrderBook[S], **fields: Any) -> RuleSet[S, Any]:
    """Return a `RuleSet` with the orders in `order_book`, and the toolkit's default file models, views and bot.

    `fields` supplies the other `RuleSet` fields and overrides the defaults, except that its `views` are merged with the
    default ones.
    """
    defaults: dict[str, Any] = {
        "campaign_form": MapCampaign,
        "results_form": MapResults,
        "rule": apply_ruling,
        "decisions": {"retreat": ("place", "player")},
        "check": order_book.check,
        "warn": order_book.warn,
        "describe": order_book.describe_orders,
        "menu": order_book.menu,
        "phrases": order_book.phrases,
        "asks_orders": lambda state, player: any(order_book.iter_legal_orders(state, player)),
        "is_over": lambda state: state.year > (state.campaign.years or fields["usual_years"]),
        "winners": views.find_winners,
        "status": views.build_status,
        "standings": views.compute_standings,
        "balances": views.compute_balances,
        "briefing": views.build_briefing,
        "scene": scenes.build_scene,
        "map_plan": MAP_PLAN,
        "bot": Bot(order_book.choose_bot_orders, choose_default_answer),
        "shared_templates": ["toolkit"],
    }
    return RuleSet(**defaults | fields | {"views": views.TEMPLATE_VIEWS | fields.get("views", {})})


def choose_default_answer(state: MapPosition, decision: Decision[Any], draw: RandomSource, is_cautious: bool) -> Any:
    return decision.default


def fight_meetings(turn: MapTurn, retreat_rules: Retreating, prize: int = 0) -> None:
    """Request a standard battle on `turn` wherever enemies meet, until no place is contested, and then clear every
    army's march state. Raise `TurnSuspendedError` while an answer is pending.

    In each battle both sides take their losses, the winner gains `prize` prestige, and the loser retreats according to
    `retreat_rules`.
    """
    for meetings in iter_meeting_rounds(turn):
        reports = turn.need_all({meeting: turn.fight(build_battle(turn, meeting)) for meeting in meetings})
        for meeting, report in reports.items():
            for side_report in (report.winner, report.loser):
                apply_losses(turn, meeting.get_party(side_report.side).armies, side_report.lost)
            turn.award(report.winner.side, prize, "battle-report", "won", meeting.place)
        retreat_armies(
            turn,
            retreat_rules,
            [
                army_id
                for fought_meeting, report in reports.items()
                for army_id in fought_meeting.get_party(report.loser.side).armies
            ],
        )
    reset_march_state(turn.position)


def take_places(turn: MapTurn, siege_rules: Besieging) -> None:
    """Transfer each occupied place in the position of `turn` to its occupier: an unheld place immediately, and an
    enemy's if its siege succeeds under `siege_rules`.

    Abandoned sieges are lifted, and the events are emitted on `turn`. Raise `TurnSuspendedError` while a siege roll is
    pending.
    """
    state: MapPosition = turn.position
    lift_abandoned_sieges(turn)
    occupiers_by_place = find_occupiers(state)
    besiegers = {place: player for place, player in occupiers_by_place.items() if place in state.holders}
    for place in (place for place in occupiers_by_place if place not in besiegers):
        transfer_place(turn, place, occupiers_by_place[place], "entering")
    for place in besiege_places(turn, siege_rules, besiegers):
        transfer_place(turn, place, besiegers[place], "siege")
    lift_abandoned_sieges(turn)


def muster(turn: MapTurn, amount: int) -> None:
    """Restore up to `amount` strength to each army in the position of `turn`, and emit the events.

    A destroyed army is raised again with that strength at its player's safe place nearest home, if there is one.
    """
    state: MapPosition = turn.position
    for army_id, army in state.armies.items():
        troops = recruits(state, army_id, amount)
        if army.at:
            add_troops(turn, army_id, troops, "muster", "mustered")
        elif (troops or not army.full) and (home := find_nearest_safe_place(state, army.player)):
            raise_army(turn, army_id, home, troops, "muster", again=True)
