"""Discovery of the games that a message reports in an open round, and of the claim that comes with a result."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from engine.kernel.name_registry import NameRegistry
from engine.kernel.open_rounds import Lineup, OpenRound
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.replay import Replay
from journal.mail.battles.battle_context import BattleContext
from journal.mail.battles.line_format import RESULT_PREFIX_PATTERN, parse_line_header
from journal.mail.battles.side_matcher import normalize_text, replace_names_with_markers
from journal.mail.battles.text_parser import BattleTextParser
from journal.mail.mime.source_line import SourceLine

_REMATCH_PATTERN = re.compile(r"\b(rematch|second game|return (game|match))\b", re.IGNORECASE)
_CLAIM_PATTERN = re.compile(
    r"(?:^|(?<=[.!,;]))\s*(?:and |so )?(?:I(?:['’]ll| will)? claim|claim:?) [^.!?]*(?:[.!]|$)", re.IGNORECASE
)
_MAX_GAMES_PER_MESSAGE = 40


class GameFinder:
    """A finder of the games in `open_round` that have no context yet. It appends theirs to `contexts`."""

    def __init__(self, replay: Replay[Any, Any], open_round: OpenRound[Any], contexts: list[BattleContext]) -> None:
        self._replay, self._open_round, self._contexts = replay, open_round, contexts
        self._names = replay.position.names

    def add_reported_games(self, sender: str | None, subject: str, lines: Sequence[SourceLine]) -> None:
        """Append a context for each new game that `lines` report, examining at most `_MAX_GAMES_PER_MESSAGE` result
        lines or sentences.

        `sender` and `subject` help to identify a game reported in prose. Raise `IllegalAnswerError` if a result line
        reports an illegal game.
        """
        text = "\n".join(line.text.strip() for line in lines)
        has_form_line = False
        for prefix_match in list(RESULT_PREFIX_PATTERN.finditer(text))[:_MAX_GAMES_PER_MESSAGE]:
            header = parse_line_header(text[prefix_match.start() :], self._names, self._open_round.options)
            if header and header.place:
                has_form_line = True
                self._contexts += self._build_missing_contexts(header.lineup, header.place, header.is_rematch)
        sentences = re.split(r"(?<=[.!?])\s+|\n\n", text)[:_MAX_GAMES_PER_MESSAGE]
        if not has_form_line and not [sentence for sentence in sentences if self._add_prose_game(sender, sentence)]:
            self._add_prose_game(sender, f"{subject}.\n{text}", sentences)

    def _add_prose_game(self, sender: str | None, text: str, sentences: Sequence[str] = ()) -> bool:
        """Append a context for the game between the two players in `text`, including `sender`, if `sentences` (by
        default `text`) state a result.

        Return True if the game was added or already had a context, and False if it is not a legal game of the round or
        has no result.
        """
        players = [*dict.fromkeys([*filter(None, [sender]), *find_named_ids(text, self._names, "player")])]
        if {*players} not in map(set, self._open_round.pairs):
            return False
        lineup = dict.fromkeys(players, ())
        place = next(iter(find_named_ids(text, self._names, "place")), None)
        try:
            new_contexts = self._build_missing_contexts(lineup, place, bool(_REMATCH_PATTERN.search(text)))
        except IllegalAnswerError:
            return False
        for context in new_contexts:
            parser = BattleTextParser(context, sender)
            for sentence in sentences or [text]:
                parser.parse_sentence(sentence)
            if not parser.has_result:
                return False
        self._contexts += new_contexts
        return True

    def _build_missing_contexts(self, lineup: Lineup, place: str | None, is_rematch: bool) -> list[BattleContext]:
        """Return a list with the context of the game of `lineup` at `place`, or an empty list if it already has one.

        Raise `IllegalAnswerError` if the game is illegal, or if `is_rematch` is true and the first game has no accepted
        result.
        """
        earlier_sheets = [
            context.battle.sheet
            for context in self._contexts
            if {*context.players_by_side} == {*lineup} and place in (None, context.battle.sheet.at)
        ]
        if any(sheet.rematch >= is_rematch for sheet in earlier_sheets):
            return []
        battle = self._open_round.build_battle(lineup, earlier_sheets[0].at if earlier_sheets else place)
        if is_rematch and not battle.sheet.rematch:
            raise IllegalAnswerError("A rematch can be reported once the first game of this round counts.")
        return [BattleContext(self._replay, battle)]


def find_named_ids(text: str, names: NameRegistry, kind: str) -> list[str]:
    """Return the distinct ids of `kind` (`player` or `place`) in `names` that `text` mentions, in order. A player's
    unique first name also matches.
    """
    ids = list(names.kinds[kind])
    first_names = [names.get_display_name(entry_id, kind).partition(" ")[0] for entry_id in ids] * (kind == "player")
    aliases = {name: index for index, name in enumerate(first_names) if first_names.count(name) == 1}
    aliases |= {name: index for index, id_ in enumerate(ids) for name in (id_, names.get_display_name(id_, kind))}
    marked_text = replace_names_with_markers(normalize_text(text), aliases)
    return list(dict.fromkeys(ids[int(index)] for index in re.findall(r"@(\d+)", marked_text)))


def split_claimed_places(lines: Sequence[SourceLine], names: NameRegistry) -> Iterator[tuple[SourceLine, list[str]]]:
    """Yield each of `lines` without its first sentence like "I claim Ironwick", paired with the ids of the places in
    `names` that the sentence mentions.

    A line that claims no place is yielded unchanged with an empty list.
    """
    for line in lines:
        match = _CLAIM_PATTERN.search(line.text)
        places = find_named_ids(match[0], names, "place") if match else []
        yield replace(line, text=line.text.replace(match[0], "")) if match and places else line, places
