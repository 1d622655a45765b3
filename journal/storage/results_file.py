"""Editing of a turn's results.yaml."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from engine.kernel.battles import Battle, get_report_key
from engine.kernel.campaign_record import TurnRecord
from engine.kernel.files import AnswerSource
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.problems import KeyPath as Steps
from engine.kernel.questions import Die, Lot, Question
from engine.kernel.replay import resume_replay
from engine.kernel.turn_execution import TurnResult
from journal.storage import answer_stubs, staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.json_schema import format_schema_comment
from journal.storage.layout import TURNS_DIRECTORY_NAME, find_path
from journal.storage.yaml.document import parse_document
from journal.storage.yaml.editor import YamlEditor
from journal.storage.yaml.emitter import format_yaml

PENDING_FILE_NAME = "pending.yaml"
"""The file with the initial content of an open turn's results.yaml: early rulings, and the dice of an unlocked turn."""

_LOCKED_NOTICE = "While this file exists, the turn's orders are locked."
_PENDING_NOTICE = "The lock will make it the turn's results.yaml."
_WITHDRAWN_COMMENT = "no longer asked for"


def get_turn_directory(campaign_directory: Path, turn: TurnResult[Any, Any]) -> str:
    """Return the existing or future directory of `turn` relative to `campaign_directory`, such as
    `turns/001-early-spring`.
    """
    season_suffix = f"-{turn.before.season}" if turn.before.season else ""
    if turn.record.directory:
        return turn.record.directory
    turns_directory = find_path(campaign_directory, TURNS_DIRECTORY_NAME) or campaign_directory / TURNS_DIRECTORY_NAME
    return f"{turns_directory.name}/{turn.number:03}{season_suffix}"


def has_editable_results(turn: TurnResult[Any, Any]) -> bool:
    """Return whether `turn` has a results.yaml that parsed without problems."""
    return turn.record.results is not None and not turn.record.results.problems


class ResultsEditor:
    """An in-memory editor for a turn's results.yaml, which starts from pending.yaml if the turn is open.

    Nothing is written before `save_file`, which locks an open turn.
    """

    def __init__(self, campaign_directory: Path, turn: TurnResult[Any, Any]) -> None:
        heading = (
            format_schema_comment("results", turn.before.campaign.site_url)
            + f"# Turn {turn.number}: the umpire's record. {_LOCKED_NOTICE}\n"
        )
        turn_directory = get_turn_directory(campaign_directory, turn)
        self._pending_file = (
            YamlEditor(campaign_directory, f"{turn_directory}/{PENDING_FILE_NAME}", initial_text=heading)
            if turn.record.results is None
            else None
        )
        initial_text = (
            self._pending_file.text.replace(_PENDING_NOTICE, _LOCKED_NOTICE) if self._pending_file else heading
        )
        self.file = YamlEditor(
            campaign_directory,
            f"{turn_directory}/results.yaml",
            initial_text=initial_text,
            trailing_keys=("sources", "amended"),
        )
        self._campaign_directory = campaign_directory
        self._record = replace(turn.record, directory=turn_directory, revision=turn.before.rules_revision)

    def preview_campaign(self, campaign: Campaign, *, include_orders: bool = True) -> Campaign:
        """Return `campaign` replayed with the unsaved edits. Only the rule set's checks are applied.

        Unless `include_orders`, the edited turn is played as if no orders had been submitted.
        """
        replay, earlier_turn_count = campaign.replay, self._record.number - 1
        edited_record = self._build_edited_record()
        turn_records = [
            *replay.record.turns[:earlier_turn_count],
            edited_record if include_orders else replace(edited_record, orders={}),
            *replay.record.turns[earlier_turn_count + 1 :],
        ]
        partial_replay = replace(replay, complete_turns=replay.complete_turns[:earlier_turn_count])
        return replace(campaign, replay=resume_replay(partial_replay, replace(replay.record, turns=turn_records)))

    def set_answer(self, question: Question, answer: Any, source: AnswerSource | None) -> None:
        """Enter `answer` for `question`, replacing its stub or an earlier decision. A battle's report is appended.

        Record `source` under `sources`. None means that the answer was entered manually.
        """
        self.file.remove_comments(answer_stubs.compile_stub_pattern(question.key))
        if isinstance(question, Battle):
            self.file.append_item(("battles",), answer)
        else:
            self.file.set_value((answer_stubs.get_section_name(question), question.key), answer)
        if source:
            self.file.set_value(("sources", question.key), source)
        else:
            self.file.remove_entry(("sources", question.key))

    def add_ruling(self, ruling: Mapping[str, Any]) -> None:
        self.file.append_item(("rulings",), ruling)

    def has_ruling(self, ruling: Mapping[str, Any]) -> bool:
        return parse_document(format_yaml(ruling).encode(), "").data in (self.file.get_value("rulings") or ())

    def mark_amended(self, keys: Iterable[str]) -> None:
        for key in keys:
            if key not in (self.file.get_value("amended") or ()):
                self.file.append_item(("amended",), key)

    def withdraw_answers(self, turn: TurnResult[Any, Any], answer_paths: Mapping[str, Steps]) -> None:
        """Comment out the answers in `answer_paths`, which maps question keys to key paths, and the sources that `turn`
        no longer uses.
        """
        for index, report in reversed(list(enumerate(turn.results.battles))):
            if get_report_key(report) in answer_paths:
                self.file.remove_entry(("battles", index), comment=_WITHDRAWN_COMMENT)
        for key, key_path in answer_paths.items():
            if key_path[0] != "battles":
                self.file.remove_entry(key_path, comment=_WITHDRAWN_COMMENT)
            if key not in turn.answers:
                self.file.remove_entry(("sources", key), comment=_WITHDRAWN_COMMENT)

    def restore_withdrawn_roll(self, question: Die | Lot) -> bool:
        """Re-enter a commented-out result for `question` if it is still valid, and return whether one was restored."""
        line_pattern = re.compile(rf"^ *# ({re.escape(question.key)}: .*)  # {_WITHDRAWN_COMMENT}\n", re.MULTILINE)
        values = [
            (parse_document(line.encode(), "").data or {}).get(question.key)
            for line in line_pattern.findall(self.file.text)
        ]
        for value in values:
            try:
                roll_value = question.parse_answer(value)
            except IllegalAnswerError:
                continue
            self.file.remove_comments(line_pattern)
            self.set_answer(
                question,
                roll_value,
                next((candidate for candidate in values if candidate in get_args(AnswerSource)), None),
            )
            return True
        return False

    def update_stubs(self, turn: TurnResult[Any, Any]) -> None:
        """Keep exactly one stub for each question that `turn` is waiting for, and remove all other stubs.

        Also remove those questions' `sources` entries. A question whose key is already in the file gets no new stub.
        """
        for key in answer_stubs.find_stub_keys(self.file.text):
            if key not in turn.waiting:
                self.file.remove_comments(answer_stubs.compile_stub_pattern(key))
        for question in turn.waiting.values():
            self.file.remove_entry(("sources", question.key))
            comment_lines = answer_stubs.build_comment_lines(question, turn.after.names)
            if all(f"## {comment_line}\n" in self.file.text for comment_line in comment_lines):
                continue
            self.file.remove_comments(answer_stubs.compile_stub_pattern(question.key))
            if not re.search(rf"(?m)^ *{re.escape(question.key)}:", self.file.text):
                is_list_item = isinstance(question, Battle)
                self.file.add_commented_entry(
                    answer_stubs.get_section_name(question),
                    comment_lines,
                    answer_stubs.build_blank_entry(question),
                    is_list_item=is_list_item,
                )

    def list_commented_answers(self, turn: TurnResult[Any, Any]) -> list[str]:
        """Return the keys of the pending questions of `turn` whose stubs have been filled in but not uncommented."""
        lines = [line.strip() for line in self.file.text.splitlines() if not line.endswith(_WITHDRAWN_COMMENT)]
        return [key for key in turn.waiting if any(re.match(rf"# {re.escape(key)}: *[^ ,]", line) for line in lines)]

    def save_file(self) -> bool:
        """Write results.yaml, delete any pending.yaml, and return whether results.yaml changed."""
        if self._pending_file and staged_filesystem.is_file(self._pending_file.path):
            staged_filesystem.remove_file(self._pending_file.path)
        return self.file.save_file()

    def save_pending_file(self) -> str:
        """Write the content to pending.yaml, which does not lock the turn, and return that file's relative path."""
        name = f"{self._record.directory}/{PENDING_FILE_NAME}"
        staged_filesystem.write_file(
            find_path(self._campaign_directory, name) or self._campaign_directory / name,
            self.file.text.replace(_LOCKED_NOTICE, _PENDING_NOTICE),
        )
        return name

    def _build_edited_record(self) -> TurnRecord:
        return replace(self._record, results=replace(self.file.document, turn=self._record.number))
