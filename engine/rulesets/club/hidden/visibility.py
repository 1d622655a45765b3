"""The club rules' `Visibility`, and the callbacks that select a known position without a `player` argument."""

from typing import Any

from engine.kernel.menus import Phrase
from engine.kernel.questions import Decision, RandomSource
from engine.kernel.visibility import Visibility
from engine.rulesets.club.bot import choose_answer
from engine.rulesets.club.hidden.known_events import list_known_events
from engine.rulesets.club.hidden.known_position import build_known_position
from engine.rulesets.club.hidden.known_state import KnownState
from engine.rulesets.club.hidden.public_events import iter_public_events
from engine.rulesets.club.hidden.report import build_report
from engine.rulesets.club.hidden.umpire_report import build_umpire_report
from engine.rulesets.club.sequence import ORDER_BOOK
from engine.rulesets.club.state import State


def list_known_phrases(state: State) -> list[Phrase]:
    """Return the phrases of the mail parser for `state` or, if it is the true position of a double-blind campaign, for
    what everybody knows of it.
    """
    is_secret = state.house.hidden and not isinstance(state, KnownState)
    return ORDER_BOOK.phrases(build_known_position(state, None) if is_secret else state)


def choose_known_answer(state: State, decision: Decision[Any], draw: RandomSource, is_cautious: bool) -> Any:
    """Return the result of `choose_answer` for `decision`, `draw` and `is_cautious`, from what the decision's player
    knows of `state`. The umpire knows everything.
    """
    known_state = build_known_position(state, decision.player) if state.house.hidden and decision.player else state
    return choose_answer(known_state, decision, draw, is_cautious)


def _get_journal_delay(state: State) -> int | None:
    assert state.house.hidden
    return None if state.house.hidden.journal_delay == "end" else state.house.hidden.journal_delay


VISIBILITY: Visibility[State] = Visibility(
    is_hidden=lambda state: state.house.hidden is not None,
    iter_public_events=iter_public_events,
    get_journal_delay=_get_journal_delay,
    build_known_position=build_known_position,
    list_known_events=list_known_events,
    build_report=build_report,
    build_umpire_report=build_umpire_report,
)
