"""The orders and answers that the current turn needs, and their deadline, as each viewer may see them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Literal

from engine.kernel.battles import Battle
from engine.kernel.position import format_turn_title
from engine.kernel.questions import Decision, Question
from engine.kernel.replay import Replay
from engine.kernel.text import capitalize_first_letter, join_with_conjunction
from engine.kernel.turn_execution import ORDERS_KEY, TurnResult
from journal.storage.campaign import Campaign
from journal.storage.deadlines import IsoDatetime, find_next_deadline


class Viewer(Enum):
    """A reader of pending inputs who is not a player. A player is identified by their id instead."""

    PUBLIC = auto()
    UMPIRE = auto()


@dataclass(frozen=True)
class PendingInput:
    """One player's orders, or one answer, that the current turn needs."""

    key: str
    """The question's key, or `ORDERS_KEY`."""
    kind: str
    """`orders`, or the question's kind."""
    players: list[str]
    """The ids of the players who provide it. Empty if the umpire or the dice do."""
    is_in: bool
    """Whether it has been received: orders before the lock, or a secret answer whose round is incomplete."""
    question: Question | None = None
    """The question, or None for orders and for a private question that the viewer may not see."""

    @staticmethod
    def from_question(question: Question, viewer: Viewer | str, *, is_in: bool) -> PendingInput:
        """Return the input that answers `question`, as `viewer` may see it. `is_in` is whether the answer has already
        been received.
        """
        players = list_respondents(question)
        is_visible = not question.private or viewer is Viewer.UMPIRE or viewer in players
        return PendingInput(question.key, question.kind, players, is_in, question if is_visible else None)


@dataclass(frozen=True)
class PendingQuestion:
    """The public summary of a die roll, lot, decision or battle that the current turn is waiting for.

    `key` identifies the question, `kind` is its type, `text` describes it, and `options` lists the public choices of a
    decision.
    """

    key: str
    kind: str
    text: str
    player: str | None
    """The id of the deciding player, if the question is a player's decision."""
    options: Sequence[str]
    is_in: bool = False
    """Whether a secret answer has been received, and is withheld until its round is complete."""


@dataclass(frozen=True)
class PendingInputs:
    """The state of the current turn, and the inputs that it still needs. It contains no secret data.

    `turn`, `date` and `folder` identify the turn, and are None if the campaign is over. `orders_in` and `orders_owed`
    are the ids of the players who have and have not submitted orders. `questions` are the unanswered questions.
    """

    state: Literal["open", "waiting", "over"]
    names: Mapping[str, str]
    """The players' display names, by player id."""
    turn: int | None = None
    date: str | None = None
    folder: str | None = None
    deadline: str | None = None
    """The deadline as display text: a time in the campaign's time zone, or the umpire's free text."""
    orders_in: Sequence[str] = ()
    orders_owed: Sequence[str] = ()
    questions: Sequence[PendingQuestion] = ()
    unasked: Sequence[str] = ()
    """The keys of the answers in results.yaml that no question has requested yet."""
    winners: Sequence[str] = ()
    due: IsoDatetime | None = None
    """The deadline as a datetime, or None if it is absent or is free text."""

    @property
    def title(self) -> str:
        """The turn's title, such as `Turn 4 (Winter, 70 BC)`."""
        return format_turn_title(self.turn or 0, self.date or "")

    @property
    def summary(self) -> str:
        """The state as a sentence with no full stop, such as `Turn 4 (Winter, 70 BC) is open`."""
        if self.state != "over":
            return f"{self.title} is {self.state}"
        verb = "share the victory" if self.winners[1:] else "wins"
        return f"The campaign is over: {self.format_player_names(self.winners) or 'nobody'} {verb}"

    def format_player_names(self, players: Sequence[str]) -> str:
        """Return the display names of `players` as a phrase, such as `Ann, Bob and Cyd`."""
        return join_with_conjunction(self.names.get(player, player) for player in players)


def project_campaign_for_viewer(campaign: Campaign, viewer: Viewer | str) -> Campaign:
    """Return `campaign` with only what `viewer`, a `Viewer` or a player id, may know. The result differs from
    `campaign` only if it is double-blind.
    """
    if viewer is Viewer.UMPIRE:
        return campaign
    return campaign.project_for_public() if viewer is Viewer.PUBLIC else campaign.project_for_player(viewer)


def list_pending_inputs(campaign: Campaign, viewer: Viewer | str) -> list[PendingInput]:
    """Return the inputs of the current turn of `campaign` that `viewer` may know of, including the received ones.

    `viewer` is a `Viewer` or a player id. A player sees only their own inputs. `Viewer.PUBLIC` sees no private
    question, nothing that depends on the secrets stored on this computer, and no input of a double-blind campaign.
    """
    replay = (campaign := project_campaign_for_viewer(campaign, viewer)).replay
    if replay.current is None:
        return []
    withheld_keys = () if viewer is Viewer.PUBLIC else _load_withheld_keys(campaign)
    inputs = list_turn_inputs(replay.current, replay.players_without_orders, viewer)
    return [replace(item, is_in=True) if item.key in withheld_keys else item for item in inputs]


def list_turn_inputs(
    turn: TurnResult[Any, Any], expected_players: Collection[str], viewer: Viewer | str
) -> list[PendingInput]:
    """Return the inputs of `turn` that `viewer` may know of, according to the campaign's files alone.

    `expected_players` are the players whose orders an open turn asks for.
    """
    if turn.state == "open":
        inputs = [
            PendingInput(ORDERS_KEY, "orders", [player], player in turn.record.senders)
            for player in turn.before.players
            if player in turn.record.senders or player in expected_players
        ]
    else:
        inputs = [
            PendingInput.from_question(question, viewer, is_in=key in turn.metadata.received)
            for key, question in turn.waiting.items()
        ]
    return [item for item in inputs if isinstance(viewer, Viewer) or viewer in item.players]


def list_respondents(question: Question) -> list[str]:
    """Return the ids of the players who answer `question`. The list is empty if the umpire or the dice do."""
    if isinstance(question, Battle):
        return question.sheet.players
    return [question.player] if isinstance(question, Decision) and question.player else []


def get_pending_inputs(campaign: Campaign, viewer: Viewer | str = Viewer.UMPIRE) -> PendingInputs:
    """Return the state and deadline of the current turn of `campaign`, and a summary of the inputs that `viewer` sees.

    `viewer` is a `Viewer` or a player id. The summary never contains the text or options of a private question. In a
    double-blind campaign, only the umpire sees other players' orders, questions and deadlines.
    """
    inputs = list_pending_inputs(campaign := project_campaign_for_viewer(campaign, viewer), viewer)
    return replace(
        get_turn_state(campaign.replay),
        orders_owed=[item.players[0] for item in inputs if item.kind == "orders" and not item.is_in],
        questions=[_summarize_question(item) for item in inputs if item.kind != "orders"],
    )


def get_turn_state(replay: Replay[Any, Any]) -> PendingInputs:
    """Return the state and deadline of the current turn of `replay`, with `orders_owed` and `questions` empty."""
    position, turn = replay.position, replay.current
    names = {player: position.names.get_display_name(player) for player in position.players}
    if turn is None:
        return PendingInputs("over", names, winners=replay.winners)
    deadline = find_next_deadline(replay)
    return PendingInputs(
        replay.state,
        names,
        turn.number,
        turn.before.date,  # A public projection's `position` is some turns behind.
        turn.record.directory or None,
        str(deadline) if deadline else None,
        orders_in=[player for player in position.players if player in turn.record.senders],
        unasked=list(turn.unused_answers),
        due=deadline.at if deadline else None,
    )


def _load_withheld_keys(campaign: Campaign) -> Collection[str]:
    """Return the keys of the secret answers of `campaign` that are stored on this computer until their round is
    complete. The result is empty if no secret question is pending.
    """
    if not any(question.secret for question in campaign.replay.waiting.values()):
        return ()
    from journal.seals import pending_answers  # Deferred: it imports the cryptography libraries.

    return pending_answers.load_answers(campaign).keys()


def _summarize_question(item: PendingInput) -> PendingQuestion:
    question = item.question if item.question and not item.question.private else None
    return PendingQuestion(
        item.key,
        item.kind,
        capitalize_first_letter(question.text) if question else "A secret decision",
        item.players[0] if item.kind == "decision" and item.players else None,
        question.names if isinstance(question, Decision) else (),
        item.is_in,
    )
