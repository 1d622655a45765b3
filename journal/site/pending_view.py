"""The public view of the inputs that the current turn is waiting for, and of who must provide them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from engine.kernel.answer_formatting import format_example_answer
from engine.kernel.menus import Selection
from engine.kernel.open_rounds import OpenRound
from engine.kernel.questions import Decision
from engine.kernel.text import capitalize_first_letter
from engine.kernel.turn_execution import TurnResult
from journal.pending_inputs import PendingInput, Viewer, list_turn_inputs
from journal.site.turn_view import BattleView, TurnView

_MAX_LISTED_CHOICES = 6
"""The maximum number of choices to list. A question with more is shown with one example answer."""


@dataclass(frozen=True)
class InputView:
    kind: Literal["orders", "decision", "private", "battle", "open-round", "die", "lot"]
    players: list[str]
    """The players who must provide the input. It is empty if the umpire must."""
    text: str = ""
    is_in: bool = False
    receipt: str | None = None
    battle: BattleView | None = None
    choices: list[str] = field(default_factory=list)
    """Every valid answer as a sentence, if there are at most `_MAX_LISTED_CHOICES`."""
    example: list[str] = field(default_factory=list)
    """The sentences of one example answer, used when `choices` is empty."""
    names_players: bool = True
    """Whether `text` contains the players' names, and not only those of their nations, for example."""


@dataclass(frozen=True)
class PendingView:
    turn: TurnView
    duties: list[InputView]

    def filter_by_player(self, player: str | None) -> PendingView:
        """Return the view restricted to the inputs of `player` and any open round, or with all inputs if `player` is
        None.
        """
        return PendingView(
            self.turn, [view for view in self.duties if player in (None, *view.players) or view.kind == "open-round"]
        )

    @property
    def due(self) -> list[InputView]:
        return [input_view for input_view in self.duties if not input_view.is_in]

    @property
    def stage(self) -> Literal["orders", "battle", "answers"]:
        if self.turn.state == "open":
            return "orders"
        return "battle" if any(input_view.kind in ("battle", "open-round") for input_view in self.due) else "answers"

    def list_pending_players(self, *kinds: str) -> list[str]:
        """Return the players who have yet to provide an input of any of `kinds`."""
        pending_players = {
            player for input_view in self.due if input_view.kind in kinds for player in input_view.players
        }
        return [player for player in self.turn.before.players if player in pending_players]

    @property
    def needs_umpire(self) -> bool:
        return any(not input_view.players and input_view.kind != "open-round" for input_view in self.due)

    @property
    def uses_form(self) -> bool:
        """Whether the turn is open or has a player's public decision. The order form cannot contain a private
        question.
        """
        return self.turn.state == "open" or any(
            input_view.kind == "decision" and input_view.players for input_view in self.duties
        )


def build_pending_view(turn: TurnView, turn_result: TurnResult[Any, Any]) -> PendingView:
    """Return the public inputs that `turn_result` is waiting for, with `turn` as its view. A player's private questions
    are merged, because their count may be secret.
    """
    input_views: list[InputView] = []
    for pending_input in _iter_public_inputs(turn, turn_result):
        input_view = _build_input_view(turn, pending_input)
        if input_view.kind != "private" or input_view not in input_views:  # Their count may be secret.
            input_views.append(input_view)
    return PendingView(turn, input_views)


def _iter_public_inputs(turn: TurnView, turn_result: TurnResult[Any, Any]) -> Iterator[PendingInput]:
    """Yield the public pending inputs of `turn_result`, and then the answered decisions in the same secret round.

    `turn` supplies the players whose orders are expected.
    """
    yield from list_turn_inputs(turn_result, turn.asked, Viewer.PUBLIC)
    topics = {key.partition("/")[0] for key, question in turn_result.waiting.items() if question.secret}
    for key, answer in turn_result.answers.items():
        if answer.question.kind == "decision" and answer.given_by != "unbidden" and key.partition("/")[0] in topics:
            yield PendingInput.from_question(answer.question, Viewer.PUBLIC, is_in=True)


def _build_input_view(turn: TurnView, pending_input: PendingInput) -> InputView:
    players, question, is_received = pending_input.players, pending_input.question, pending_input.is_in
    if pending_input.kind == "orders":
        seal = turn.trust.seals.get(players[0])
        return InputView("orders", players, is_in=is_received, receipt=seal.receipt if seal else None)
    if question is None:
        return InputView("private", players, is_in=is_received)
    text = capitalize_first_letter(question.text)
    if battle := turn.battles.get(question.key):
        has_player_names = all(
            turn.before.names.get_display_name(player, "player") in text for player in battle.players
        )
        return InputView("battle", battle.players, text, battle=battle, names_players=has_player_names)
    if isinstance(question, OpenRound):
        return InputView("open-round", [], text)
    if not isinstance(question, Decision):
        return InputView("die" if question.kind == "die" else "lot", [], text)
    if is_received or not players:
        return InputView("decision", players, text, is_received)
    options = question.menu().options
    if len(options) <= _MAX_LISTED_CHOICES and not any(
        option.path or option.listed or option.amount or option.text for option in options
    ):
        return InputView("decision", players, text, choices=[Selection(option).label for option in options])
    return InputView("decision", players, text, example=format_example_answer(question))
