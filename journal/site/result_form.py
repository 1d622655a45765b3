"""The data for a pending battle's result form, on its page or at the umpire's desk. The browser needs no game rules."""

import re
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import Any

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from engine.kernel.battles import Battle
from engine.kernel.files import BattleReport
from engine.kernel.open_rounds import find_answerable_question, find_open_round
from engine.kernel.outcomes import Outcome, OutcomeTable, Verdict, list_verdicts
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.replay import Replay
from engine.kernel.text import capitalize_first_letter

_NUMBER_PATTERN = re.compile(r"\b[1-9][0-9]{0,3}\b")


@dataclass(frozen=True)
class ResultForm:
    key: str
    heading: Mapping[str, Any]
    """The fields of a report that identify the battle."""
    place: str
    sides: Mapping[str, str]
    """The display name of each side, by id."""
    labels: Mapping[str, str]
    """The label for each key that a side's entry may have."""
    verdicts: Mapping[str, Verdict]
    """The possible verdicts, keyed by label, such as `Ann won`."""
    subject: str
    """The subject line of the mail that reports the result."""
    umpire: str | None
    """The umpire's mail address, if it is published."""
    memory: str
    """The key under which the browser stores a partly completed form."""
    campaign_id: str | None
    turn_number: int
    start: Mapping[str, Any] | None = None
    """The initial values of an embedded form."""
    players: Mapping[str, str] | None = None
    """In an open round's form, the names of the players who can be chosen for each side, by id."""
    places: Mapping[str, str] | None = None
    """In an open round's form, the names of the places that can be chosen, by id."""

    def prefill_from_report(self, report: BattleReport) -> ResultForm:
        """Return a copy with its initial values taken from `report`, or this form if no verdict matches `report`."""
        grade = getattr(report, "result", None)
        verdict_matches = [
            verdict.winner == report.winner.side and verdict.result in (None, grade)
            for verdict in self.verdicts.values()
        ]
        entries = (
            entry.model_dump(mode="json") | getattr(entry, "flat_values", {})
            for side in report.side_entries
            for entry in (side, *side.partner_entries)
        )
        field_values = {f"{entry['side']}/{key}": value for entry in entries for key, value in entry.items()}
        return (
            replace(self, start={"verdict": verdict_matches.index(True), "said": field_values})
            if any(verdict_matches)
            else self
        )

    @property
    def draws_by_margin(self) -> bool:
        """Whether a draw is reported as a win for either side with a margin that is too small."""
        if self.players:
            return "points" in self.labels and not any(verdict.drawn for verdict in self.verdicts.values())
        return any(row.drawn for verdict in self.verdicts.values() for table in verdict.tables for row in table.rows)

    @property
    def json(self) -> Markup:
        """The form as JSON. Each table is a tree with one level per field. Identical nodes are stored once in `pool`
        and referenced by index.
        """
        pool: dict[Hashable, int] = {}
        verdict_data = [
            {"label": label, **vars(verdict), "lineup": [*verdict.lineup.items()]}
            | {"fields": [vars(field) for field in verdict.fields]}
            | {"tables": [self._build_table_tree(verdict, table, pool) for table in verdict.tables]}
            for label, verdict in self.verdicts.items()
        ]
        return htmlsafe_json_dumps(vars(self) | {"verdicts": verdict_data, "pool": list(pool)}, separators=(",", ":"))

    def _build_table_tree(self, verdict: Verdict, table: OutcomeTable, pool: dict[Hashable, int]) -> dict[str, Any]:
        def intern_node(node: Hashable) -> int:
            return pool.setdefault(node, len(pool))

        @cache
        def intern_sentence(text: str) -> int:
            """Return the pool index of `text`, stored as a template and its numbers, because hundreds of sentences
            differ only in their numbers.
            """
            text = self._replace_keys_with_labels(text)
            return intern_node((intern_node(_NUMBER_PATTERN.sub("\n", text)), *map(int, _NUMBER_PATTERN.findall(text))))

        def intern_outcome(row: Outcome) -> int:
            return intern_node((int(row.is_legal), int(row.drawn), *map(intern_sentence, row.sentences)))

        leaves = {row: intern_outcome(row) for row in dict.fromkeys(table.rows)}
        level = [leaves[row] for row in table.rows]
        sizes = [len(field.values) for field in table.fields] if table.least_margin is None else [len(level)]
        for size in reversed(sizes):
            level = [
                intern_node(_encode_run_lengths(level[start : start + size])) for start in range(0, len(level), size)
            ]
        fields = [verdict.fields.index(field) for field in table.fields]
        return {"fields": fields, "root": level[0], "least": table.least_margin}

    def _replace_keys_with_labels(self, message: str) -> str:
        """Return `message` with the results.yaml keys that it names replaced by the form's labels."""
        message = re.sub(r"add (`\w+): true`", r"tick \1`", " ".join(message.split()))
        return capitalize_first_letter(
            re.sub(r"`(\w+)(: true)?`", lambda key_match: f"“{self.labels.get(key_match[1], key_match[1])}”", message)
        )


def build_result_form(
    replay: Replay[Any, Any], key: str, labels: Mapping[str, str | None] | None = None
) -> ResultForm | None:
    """Return the form for the battle `key` in `replay`, or None unless it is pending or can be reported in an open
    round.

    `labels` has the theme's labels for keys such as `camp_lost`.
    """
    battle = find_answerable_question(replay.waiting, key)
    if not isinstance(battle, Battle):
        return None
    sides = {
        force.side: replay.position.names.get_display_name(force.side, "side") for force in battle.sheet.participants
    }
    return _build_form(replay, battle, sides, labels)


def build_open_round_form(
    replay: Replay[Any, Any], labels: Mapping[str, str | None] | None = None
) -> ResultForm | None:
    """Return a form for any game of the open round of `replay`, or None if there is no open round or no legal pairing.

    `labels` is as for `build_result_form`. The form previews nothing, because the consequences depend on the players
    that are chosen.
    """
    open_round, names = find_open_round(replay.waiting.values()), replay.position.names
    for pair in open_round.pairs if open_round else ():
        assert open_round
        with suppress(IllegalAnswerError):
            battle = open_round.build_battle(dict.fromkeys(pair, ()), None)
            typed_fields = {key: range(100) for key, value in battle.blank.items() if not isinstance(value, bool)}
            sheet = replace(battle.sheet, forces=tuple(replace(force, partners=()) for force in battle.sheet.forces))
            battle = replace(battle, key="open", sheet=sheet, stakes=(), fields=lambda *_, ranges=typed_fields: ranges)
            return replace(
                _build_form(replay, battle, dict(zip(pair, ("Player 1", "Player 2"), strict=True)), labels),
                heading={},
                subject=f"{replay.campaign.title}, turn {replay.turns[-1].number}: a result",
                players={player: names.get_display_name(player, "side") for player in open_round.options},
                places={place: names.get_display_name(place, "place") for place in open_round.places},
            )
    return None


def _build_form(
    replay: Replay[Any, Any], battle: Battle[Any], sides: Mapping[str, str], labels: Mapping[str, str | None] | None
) -> ResultForm:
    turn, campaign, key = replay.turns[-1], replay.campaign, battle.key
    names = turn.before.names
    possible_verdicts, place = (
        list_verdicts(battle, replay.rules.results_form, names),
        names.get_display_name(battle.sheet.at, "place"),
    )
    keys: Sequence[str] = [field.key for verdict in possible_verdicts for field in verdict.fields]
    labels = dict(labels or {})
    for force in battle.sheet.participants:
        labels |= force.notes.get("field_labels", {})
    win_grades = {verdict.result for verdict in possible_verdicts if not verdict.drawn}
    viewer_suffix = f"/{replay.viewer}" if replay.viewer else ""
    return ResultForm(
        key=key,
        heading=battle.report_header,
        place=place,
        sides=sides,
        labels={
            field_key: labels.get(field_key) or capitalize_first_letter(re.sub("[_-]", " ", field_key))
            for field_key in keys
        },
        verdicts={
            _format_verdict_label(battle, verdict, sides, is_graded=len(win_grades) > 1): verdict
            for verdict in possible_verdicts
        },
        subject=f"{campaign.title}, turn {turn.number}: result at {place}",
        umpire=campaign.umpire.email,
        memory=f"fasti/{campaign.id}/{campaign.title}/{turn.number}/{key}{viewer_suffix}",
        campaign_id=campaign.id,
        turn_number=turn.number,
    )


def _encode_run_lengths(indices: Sequence[int]) -> tuple[int, ...]:
    """Return `indices` run-length encoded: -N after an index means N more repeats of it."""
    runs = ((index, 1 - len(list(run))) for index, run in groupby(indices))
    return tuple(
        number for index, repeat_marker in runs for number in ((index, repeat_marker) if repeat_marker else (index,))
    )


def _format_verdict_label(battle: Battle[Any], verdict: Verdict, sides: Mapping[str, str], *, is_graded: bool) -> str:
    winner = sides[verdict.winner]
    if winner == sides[verdict.loser]:
        winner = f"{winner} ({verdict.winner})"
    grade = battle.grades.get(verdict.result or "", "")
    return capitalize_first_letter(
        grade if verdict.drawn else f"{winner} won: {grade}" if is_graded else f"{winner} won"
    )
