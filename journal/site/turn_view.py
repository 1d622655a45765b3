"""The public view of a turn. It is the only turn data that templates receive, and it exposes no secrets."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from markupsafe import Markup

from engine.kernel import battles
from engine.kernel.answer_formatting import format_decisions
from engine.kernel.battles import BattleSheet
from engine.kernel.events import BattleCalled, BattleFought, Event
from engine.kernel.files import BattleReport, Strike
from engine.kernel.position import Position
from engine.kernel.questions import Decision, Question
from engine.kernel.ruleset import RuleSet
from engine.kernel.turn_execution import TurnResult
from journal.seals.trust_level import TrustSummary, summarize_trust
from journal.site import answer_view, orders_view
from journal.site.answer_view import AnswerOrigin, AnswerView
from journal.site.urls import build_url
from journal.storage.campaign import Campaign


@dataclass(frozen=True)
class ResultRow:
    """One row of a battle's result, such as the elements lost."""

    key: str
    is_tick: bool
    values: list[Any]
    """One value for each force. It is empty until the battle is fought."""


@dataclass(frozen=True)
class BattleView:
    turn: TurnView
    sheet: BattleSheet
    report: BattleReport | None
    """The battle's report, or None until it is fought."""

    @property
    def path(self) -> str:
        return f"battles/{self.turn.number}/{self.sheet.key.removeprefix('battle/')}"

    @property
    def url(self) -> Markup:
        return build_url(self.path)

    @property
    def story(self) -> str:
        """The file name of the battle's story."""
        return (self.report and self.report.report) or self.sheet.story_file_name

    @property
    def players(self) -> list[str]:
        return self.sheet.players

    @property
    def winner(self) -> str | None:
        """The winning side, or None if the battle is unfought or drawn."""
        return self.report.winner.side if self.report and not self.report.is_draw else None

    @property
    def origins(self) -> list[AnswerOrigin]:
        return self.turn.origins(BattleFought(sheet=self.sheet, report=self.report)) if self.report else []

    @property
    def grades(self) -> Mapping[str, str]:
        """The labels of the possible results of an unfought battle, by id."""
        return self._pending_question.grades if self._pending_question else {}

    @property
    def rows(self) -> list[ResultRow]:
        if not self.report:
            blank_entry = self._pending_question.blank if self._pending_question else {}
            return [ResultRow(key, isinstance(value, bool), []) for key, value in blank_entry.items()]
        sides = {side_result.side: dict(side_result) for side_result in (self.report.winner, self.report.loser)}
        keys = [key for key in sides[self.report.winner.side] if key != "side"]
        return [ResultRow(key, False, [sides[force.side].get(key) for force in self.sheet.forces]) for key in keys]

    @property
    def _pending_question(self) -> battles.Battle[Any] | None:
        battle_questions = (question for question in self.turn.waiting if isinstance(question, battles.Battle))
        return next((question for question in battle_questions if question.key == self.sheet.key), None)


class TurnView:
    """The public view of one turn. It depends only on that turn and on `previous_secret_dice`, which its events may
    reveal.
    """

    def __init__(
        self,
        rules: RuleSet[Any, Any],
        turn_result: TurnResult[Any, Any],
        trust: TrustSummary | None = None,
        previous_secret_dice: Sequence[AnswerView] = (),
    ) -> None:
        self.number, self.state, self.directory = turn_result.number, turn_result.state, turn_result.record.directory
        self.path = f"turns/{self.number}"
        self.url = build_url(self.path)
        self.before: Position = rules.public(turn_result.before)
        self.after: Position = rules.public(turn_result.after)
        self.year, self.season, self.date = self.before.year, self.before.season, self.before.date
        self.deadline, self.unlocked = turn_result.deadline, turn_result.metadata.unlocked
        self.trust = _redact_seal_secrets(trust or TrustSummary("unsealed", {}))
        self.events = turn_result.public_events
        self._events_with_kinds = [(event.kind, event) for event in self.events]
        self.battles = {battle.sheet.key: battle for battle in self._iter_battles()}
        self.waiting = [_redact_question(question) for question in turn_result.waiting.values() if not question.private]
        decision_formatter = partial(format_decisions, rules)
        self._list_public_answers = partial(
            answer_view.list_public_answers, decision_formatter, turn_result, self.trust, previous_secret_dice
        )
        self._origins = answer_view.build_origins(turn_result, self.trust)
        self.senders = [player for player in self.before.players if player in turn_result.record.senders]
        self._asks_orders = partial(rules.asks_orders, turn_result.before)
        is_locked = self.state != "open"
        self.struck: dict[Strike, list[str]] = (
            orders_view.describe_struck_orders(rules, turn_result) if is_locked else {}
        )
        self.orders = orders_view.build_orders_views(rules, turn_result, self.struck) if is_locked else {}
        self.proclamations = orders_view.list_proclamations(turn_result) if is_locked else []

    @cached_property
    def asked(self) -> list[str]:
        """The players from whom orders are expected."""
        return [player for player in self.before.players if self._asks_orders(player)]

    @cached_property
    def answers(self) -> list[AnswerView]:
        """The turn's public answers. They are computed lazily, because that requires replaying the turn."""
        return self._list_public_answers()

    def of(self, *kinds: str) -> list[Any]:
        """Return the turn's public events of any of `kinds`, in order."""
        return [event for kind, event in self._events_with_kinds if kind in kinds]

    def asks(self, key: str) -> bool:
        """Return whether the turn is waiting for the public question `key`."""
        return any(question.key == key for question in self.waiting)

    def origins(self, event: Event) -> list[AnswerOrigin]:
        """Return the distinct origins of the answers that `event` depends on."""
        return list(
            dict.fromkeys(self._origins[key] for key in answer_view.iter_answer_keys(event) if key in self._origins)
        )

    @property
    def shows_orders(self) -> bool:
        """Whether any player has a public order, a struck order or a caretaker to show."""
        return any(
            orders_view.sentences or orders_view.struck or orders_view.caretaker for orders_view in self.orders.values()
        )

    def _iter_battles(self) -> Iterator[BattleView]:
        for event in self.events:
            if isinstance(event, BattleCalled | BattleFought):
                yield BattleView(self, event.sheet, event.report if isinstance(event, BattleFought) else None)


def _redact_seal_secrets(trust: TrustSummary) -> TrustSummary:
    """Return `trust` without the seed and the private key, which would reveal the secret dice and the secret orders."""
    return replace(trust, seal=trust.seal and trust.seal.model_copy(update={"seed": None, "private_key": None}))


def _redact_question(question: Question) -> Question:
    """Return `question` without the answers that the player gave in advance in their orders."""
    return replace(question, ordered_answer=None, standing=None) if isinstance(question, Decision) else question


def build_turn_views(campaign: Campaign) -> list[TurnView]:
    """Return the view of each turn of `campaign`."""
    turn_views, previous_secret_dice = [], list[AnswerView]()
    for turn_result in campaign.replay.turns:
        trust = summarize_trust(campaign, turn_result)
        turn_views.append(TurnView(campaign.replay.rules, turn_result, trust, previous_secret_dice))
        previous_secret_dice = answer_view.list_secret_dice(turn_result, trust)
    return turn_views
