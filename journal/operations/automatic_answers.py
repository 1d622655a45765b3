"""Automatic answers: die rolls, default decisions, diced battles and caretaker decisions."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from engine.kernel.battles import Battle, get_report_key
from engine.kernel.files import AnswerSource
from engine.kernel.problems import KeyPath
from engine.kernel.questions import Decision, Die, Lot, Question
from engine.kernel.text import capitalize_first_letter
from engine.kernel.turn_execution import TurnResult
from journal.seals import lifecycle, pending_answers, unsealed_dice
from journal.seals.seal_file import has_automatic_dice
from journal.storage.campaign import Campaign
from journal.storage.results_file import ResultsEditor

_FORMAT_ERROR_RULES = ("syntax", "schema", "unknown-name", "limit")


@dataclass(frozen=True)
class Cover:
    """Options that select the questions to answer automatically, in addition to dice and lots.

    `defaults` gives each pending decision its default, and `battles` resolves each pending battle with dice. `absent`
    lists the ids of the players for whom the caretaker acts.
    """

    defaults: bool = False
    battles: bool = False
    absent: Sequence[str] = ()
    only: Sequence[str] | None = None
    """The question keys to which `defaults` and `battles` are restricted, or None for all questions."""

    def includes_question(self, question: Question) -> bool:
        """Return whether `only` permits an automatic answer to `question`."""
        return self.only is None or question.key in self.only


@dataclass(frozen=True)
class EnteredAnswer:
    """An answer that was written to results.yaml for the question with this `key` and `kind`.

    `text` describes the question, and `answer` is the value. Both are None if the question is secret or private.
    """

    key: str
    kind: str
    source: str | None
    """The value recorded under `sources`, or `restored` for a die that reuses its earlier roll."""
    text: str | None = None
    answer: Any = None

    @staticmethod
    def from_question(question: Question, answer: Any, source: str | None) -> EnteredAnswer:
        """Return the entry for `answer` to `question` from `source`, omitting the text and value if `question` is
        secret or private.
        """
        if question.secret or question.private:
            return EnteredAnswer(question.key, question.kind, source)
        return EnteredAnswer(question.key, question.kind, source, capitalize_first_letter(question.text), answer)


@dataclass(frozen=True)
class AutoAnswerResult:
    file: str
    entered: Sequence[EnteredAnswer]
    still_commented: Sequence[str]
    """The keys of the questions whose stubs were filled in but are still commented out."""


def apply_automatic_answers(campaign: Campaign, cover: Cover, *, is_amendment: bool = False) -> AutoAnswerResult:
    """Answer the waiting turn of `campaign` round by round as far as `cover` allows, and save its results file with
    stubs for the remaining questions.

    Return the file's name, the answers that were entered, and the keys of those that are still commented out. If
    `is_amendment` is true, the questions are marked as amended.
    """
    turn = campaign.replay.turns[-1]
    results, entered_answers = ResultsEditor(campaign.directory, turn), dict[str, EnteredAnswer]()
    while turn.waiting and not turn.problems and not entered_answers.keys() & turn.waiting.keys():
        new_answers = enter_round_answers(campaign, results, cover)
        results.mark_amended(turn.waiting if is_amendment else ())
        if not new_answers:
            break
        entered_answers |= new_answers
        campaign = results.preview_campaign(campaign)
        turn = campaign.replay.turns[turn.number - 1]
    results.update_stubs(turn)
    results.save_file()
    return AutoAnswerResult(results.file.name, list(entered_answers.values()), results.list_commented_answers(turn))


def enter_round_answers(campaign: Campaign, results: ResultsEditor, cover: Cover) -> dict[str, EnteredAnswer]:
    """Enter into `results` the answers for the current round of `campaign`, and return them by key.

    They are the dice, the lots, the mailed decisions and whatever `cover` selects. Entered answers are removed from the
    store of pending answers.
    """
    turn = campaign.replay.turns[-1]
    entered_answers = {}
    for question in turn.waiting.values():
        if isinstance(question, Die | Lot) and results.restore_withdrawn_roll(question):
            entered_answers[question.key] = EnteredAnswer(question.key, question.kind, "restored")
    for question, answer, source in [
        *_iter_random_answers(campaign, turn, cover),
        *_collect_decision_answers(campaign, turn, cover),
    ]:
        if question.key not in entered_answers:
            results.set_answer(question, answer, source)
            entered_answers[question.key] = EnteredAnswer.from_question(question, answer, source)
    pending_answers.remove_answers(campaign, entered_answers)
    return entered_answers


def roll_battle(campaign: Campaign, turn: TurnResult[Any, Any], battle: Battle[Any]) -> dict[str, Any]:
    """Return a report for `battle` decided by dice, drawn from the seed of `turn` if it is sealed, or else from the
    unsealed dice of `campaign`.
    """
    random_source = lifecycle.get_draw_factory(campaign, turn) or unsealed_dice.get_draw_factory(campaign, turn.number)
    return battle.roll_answer(random_source(battle.key))


def find_obsolete_answers(turn: TurnResult[Any, Any]) -> dict[str, KeyPath]:
    """Return the key path of each answer that `turn` can no longer request, by question key. Return an empty dict if
    its orders have problems or its results file is malformed.

    Until a turn is complete, a later round may still request an answer. Automatic answers that became invalid, such as
    a lot drawn among different sides, are included.
    """
    file_problems = [
        problem for problem in turn.problems if turn.record.results and problem.file == turn.record.results.file
    ]
    if turn.order_problems or any(problem.rule in _FORMAT_ERROR_RULES for problem in file_problems):
        return {}
    single_die_keys = [key for key, roll in turn.results.dice.items() if not isinstance(roll, list)]
    automatic_keys = [
        key for key, source in turn.results.sources.items() if source != "mail" and key not in single_die_keys
    ]
    candidates = {key: key_path for key, key_path in get_answer_paths(turn).items() if key in automatic_keys} | dict(
        turn.unused_answers
    )
    return {
        key: key_path
        for key, key_path in candidates.items()
        if any(problem.path == key_path for problem in file_problems)
    }


def get_answer_paths(turn: TurnResult[Any, Any]) -> dict[str, KeyPath]:
    """Return the key path in results.yaml of each answer in `turn`, by question key."""
    battle_paths: dict[str, KeyPath] = {
        get_report_key(report): ("battles", index) for index, report in enumerate(turn.results.battles)
    }
    return battle_paths | {
        key: (section, key) for section in ("dice", "decisions") for key in getattr(turn.results, section)
    }


def _iter_random_answers(
    campaign: Campaign, turn: TurnResult[Any, Any], cover: Cover
) -> Iterator[tuple[Question, Any, AnswerSource]]:
    dice = [
        question
        for question in turn.waiting.values()
        if isinstance(question, Die | Lot) and has_automatic_dice(campaign.replay)
    ]
    if dice and (seeded_source := lifecycle.get_draw_factory(campaign, turn)):
        yield from ((die, die.roll_answer(seeded_source(die.key)), "seed") for die in dice)
    else:
        yield from (
            (die, die.roll_answer(unsealed_dice.get_draw_factory(campaign, turn.number)(die.key)), "machine")
            for die in dice
        )
    for battle in turn.waiting.values():
        if isinstance(battle, Battle) and cover.battles and cover.includes_question(battle):
            yield battle, roll_battle(campaign, turn, battle), "diced"


def _collect_decision_answers(
    campaign: Campaign, turn: TurnResult[Any, Any], cover: Cover
) -> list[tuple[Question, Any, AnswerSource]]:
    mailed_answers = pending_answers.load_answers(campaign)
    decisions = [question for question in turn.waiting.values() if isinstance(question, Decision)]
    answers: list[tuple[Question, Any, AnswerSource]] = []
    for decision in decisions:
        if decision.key in mailed_answers:
            answers.append((decision, mailed_answers[decision.key], "mail"))
        elif decision.player in cover.absent:
            choice = campaign.replay.rules.bot.decide(turn.after, decision, secrets.randbelow, True)
            answers.append((decision, choice, "caretaker"))
        elif cover.defaults and cover.includes_question(decision):
            answers.append((decision, decision.default, "default"))
    if sum(question.secret for question, _, _ in answers) == sum(question.secret for question in decisions):
        return answers
    # Secret answers are entered together, except the caretaker's if unsealed: the umpire may type the others.
    is_sealed = campaign.replay.campaign.sealed
    return [answer for answer in answers if not answer[0].secret or (answer[2] == "caretaker" and not is_sealed)]
