"""Extraction of letters to other players from a message, before anything in it is parsed as an order or a report.

A letter starts at a heading such as `To Bob:`. In quotation marks, it ends at the closing mark. Otherwise it ends with
its paragraph or at the next heading, and is rejected if its end is ambiguous.
"""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from journal.mail.mime.source_line import SourceLine
from journal.mail.parser.free_text import strip_greeting_and_signature
from journal.mail.parser.player_parser import PlayerParser
from journal.mail.parser.segmentation import BULLET_PATTERN

_MAX_LINE_LENGTH = 1000
_MIN_WRAPPED_LENGTH = 45
"""The shortest text after a heading that a mail client may have wrapped."""
_LETTER_REGEX = r"(?:(?:a|this|my|another) )?(?:letter|d[ie]spatch|courier|message|note)"
_HEADING_PATTERN = re.compile(
    r"(?i)[\s*_]*(?:(?:also|and|please|i|p\.?s)[.,:]? )*"
    rf"(?:(?P<noun>(?:send |write )?{_LETTER_REGEX} \(?(?:to|for) |letter )|(?P<verb>write to |tell |message )"
    rf"|(?P<preposition>to |for )|(?P<send>send |write ))?(?P<names>[^\W_].{{0,150}}?)(?(send) {_LETTER_REGEX})"
    r"(?: (?:at|in) [\w' -]{1,40}(?=:))?[)*_]*"
    r"(?:(?P<delimiter> ?:[*_]*|,? saying\b[:,]?| [-–—] |,? (?=[\"“«]))"
    r"|(?P<end>[,.]?\s*$)|(?= (?:that|to|about) )|[.;])"
)
_SALUTATION_PATTERN = re.compile(
    r"(?i)[\s*_]*(?:(?P<dear>(?:my )?dear(?:est)?)|hi|hello|hey|greetings),? (?P<names>[^,:;.!\n]{1,80})(?:[,:;.!]|$)"
)
_GROUP_ADDRESSEE_PATTERN = re.compile(r"(?i)all|every(?:one|body)|(?:my|the|our) (?:commander|team|allies)")
_UMPIRE_PATTERN = re.compile(r"(?i)\b(?:ump|you|self|gm\b|ref)")
_SENTENCE_BOUNDARY_PATTERN = re.compile(r"(?<=[.!?;])\s+|(?<=[.!?][\"”»])\s+|,? (?=and (?:tell|write|send) )")
_ORDERS_HEADING_PATTERN = re.compile(r"(?i)\W*(?:(?:my )?orders|moves|proclamation)\b[^:.]{0,30}:")
_YAML_HEADING_PATTERN = re.compile(r"(?i)\s*letters:(\s|$)")
_QUOTATION_MARK_PATTERN = re.compile(r"""(?P<opening>[“«]|(?:^|(?<=[\s(]))"(?=[^\s.,;]))|[”»"]""")
_REASON_UNKNOWN_ADDRESSEE = "does not say which player the letter is for. Write it like To NAME: and then the text"
_REASON_NO_COLON = "may be a letter. Write it like To NAME: and then the text"
_REASON_SALUTATION = (
    "may be a letter, since it greets another player. Start a letter with To NAME: and your orders with Orders:"
)
_REASON_EMPTY = "is a letter with no text. Write the text after the colon"
_REASON_UNCLEAR_END = "may be part of the letter above it, or may not. Put the letter's text in quotation marks"


@dataclass(frozen=True)
class ParsedLetter:
    line: SourceLine
    """The letter's first line, with the text of all its lines."""
    addressees: Sequence[str]
    text: str


@dataclass
class LetterSplit:
    """A message's lines, partitioned into letters and everything else."""

    letters: list[ParsedLetter] = field(default_factory=list)
    yaml_lines: list[SourceLine] = field(default_factory=list)
    """The lines of a `letters` key in YAML, without the key's indentation."""
    rejected_lines: list[tuple[SourceLine, str]] = field(default_factory=list)
    """The offending line of each letter that could not be parsed, with the reason."""
    other_lines: list[SourceLine] = field(default_factory=list)


@dataclass(frozen=True)
class _Heading:
    addressees: Sequence[str]
    text: str
    """The rest of the heading's line."""
    error: str | None


def split_letters(lines: Sequence[SourceLine], parser: PlayerParser) -> LetterSplit:
    """Return `lines` partitioned into letters and other lines, using the names and orders that `parser` knows.

    Unless the campaign is double-blind, all are other lines.
    """
    if not parser.replay.is_hidden:
        return LetterSplit(other_lines=list(lines))
    return _LetterSplitter(lines, parser).split_lines()


class _LetterSplitter:
    def __init__(self, lines: Sequence[SourceLine], parser: PlayerParser) -> None:
        self.parser, self.result = parser, LetterSplit()
        self.lines = deque(line for line in lines if line.text.strip())

    def split_lines(self) -> LetterSplit:
        while self.lines:
            if _YAML_HEADING_PATTERN.match(self.lines[0].text) and self._extract_yaml():
                continue
            if self._is_salutation(self.lines[0].text):
                self._reject_text_with_salutation()
            elif heading := self._parse_heading(self.lines[0].text):
                self._extract_letter(self.lines.popleft(), heading)
            else:
                self.result.other_lines.append(self._split_line_at_heading(self.lines.popleft()))
        return self.result

    def _is_salutation(self, text: str) -> bool:
        """Return whether `text` starts by greeting another player, as in `Dear Bob,`. A greeting without `dear` to the
        player whom the umpire plays does not count, because it is for the umpire.
        """
        if not (match := _SALUTATION_PATTERN.match(text)):
            return False
        position = self.parser.replay.position
        umpire_player = None if match["dear"] else position.campaign.umpire and position.campaign.umpire.plays
        names = {name for token in self.parser.tokenizer.tokenize_text(match["names"]) for name in token.names}
        return not names.isdisjoint(set(position.players) - {self.parser.player, umpire_player})

    def _reject_text_with_salutation(self) -> None:
        """Consume the unread lines up to the next heading, and record them as one rejected letter."""
        lines = [self.lines.popleft()]
        while self.lines and not self._is_section_start(self.lines[0]):
            lines.append(self.lines.popleft())
        line = replace(lines[0], text=" ".join(line.text.strip() for line in lines))
        self.result.rejected_lines.append((line, _REASON_SALUTATION))

    def _parse_heading(self, text: str) -> _Heading | None:
        """Return the letter heading that starts `text`, or None if there is none.

        Text that names no player or team is a heading only with a word such as `letter`, and not for the umpire.
        Another player's bare name before a colon is a heading with an error.
        """
        text = BULLET_PATTERN.sub("", text)
        if not (match := _HEADING_PATTERN.match(text)):
            return None
        names, players = match["names"], self.parser.replay.position.players
        tokens = [token for token in self.parser.tokenizer.tokenize_text(names) if token.word not in ("and", "&", ",")]
        candidates = [[player for player in players if player in token.names] for token in tokens]
        ids_by_kind = self.parser.replay.position.names.kinds
        named_ids = {name for token in tokens for name in token.names}
        names_side = not named_ids.isdisjoint(ids_by_kind["side"]) or bool(_GROUP_ADDRESSEE_PATTERN.fullmatch(names))
        has_delimiter = bool(match["delimiter"]) or match["end"] is not None
        starts_with_side = names_side and tokens[0].names.keys().isdisjoint(ids_by_kind["place"].keys() - set(players))
        if match["noun"]:
            is_heading = names_side or (has_delimiter and not _UMPIRE_PATTERN.search(names))
        elif match["verb"] or match["send"]:
            is_heading = names_side
        elif match["preposition"]:
            is_heading = starts_with_side and (match["preposition"].lower() == "to " or ":" in match[0])
        else:
            is_heading = ":" in match[0] and len(candidates) == 1 and candidates[0] not in ([], [self.parser.player])
        if not is_heading:
            return None
        error = None
        if not (candidates and all(len(matches) == 1 for matches in candidates)):
            error = _REASON_UNKNOWN_ADDRESSEE
        elif not (has_delimiter and any(match.group("noun", "verb", "preposition", "send"))):
            error = _REASON_NO_COLON
        addressees = [] if error else list(dict.fromkeys(matches[0] for matches in candidates))
        return _Heading(addressees, text[match.end() :].strip(), error)

    def _split_line_at_heading(self, line: SourceLine) -> SourceLine:
        """Return `line` up to its first later sentence that is a valid heading outside quotation marks, and push the
        remainder onto the front of the unread lines. Return `line` unchanged if it has no such heading.
        """
        offset = 0
        for boundary in _SENTENCE_BOUNDARY_PATTERN.finditer(line.text):
            while mark := _QUOTATION_MARK_PATTERN.search(line.text, offset, boundary.start()):
                offset = (
                    (_find_quotation_end(line.text, mark.start()) or len(line.text)) if mark["opening"] else mark.end()
                )
            if offset > boundary.start():
                continue
            offset = boundary.end()
            heading = self._parse_heading(line.text[offset : offset + _MAX_LINE_LENGTH])
            if heading and not heading.error:
                self.lines.appendleft(replace(line, text=line.text[boundary.end() :]))
                return replace(line, text=line.text[: boundary.start()])
        return line

    def _extract_letter(self, heading_line: SourceLine, heading: _Heading) -> None:
        """Consume the letter that `heading` starts on `heading_line`, and record it or the reason for rejecting it."""
        if heading.text:
            self.lines.appendleft(replace(heading_line, text=heading.text))
        body, unclear_lines = self._pop_quotation(), list[SourceLine]()
        if body is None:
            body, unclear_lines = self._pop_unquoted_text(is_inline=bool(heading.text))
        later_texts = (line.text.strip() for line in body if line.number != heading_line.number)
        line = replace(heading_line, text=" ".join((heading_line.text.strip(), *later_texts)))
        if error := heading.error or (None if (text := _join_lines(body)) else _REASON_EMPTY):
            self.result.rejected_lines.append((line, error))
        elif unclear_lines:
            self.result.rejected_lines.append((unclear_lines[0], _REASON_UNCLEAR_END))
        else:
            self.result.letters.append(ParsedLetter(line, heading.addressees, text))

    def _pop_quotation(self) -> list[SourceLine] | None:
        """Consume the quotation that starts the unread lines, and return its lines without the outer marks. Return None
        and consume nothing if there is none, if it is never closed, or if its sentence goes on after it.
        """
        if not (self.lines and self.lines[0].text.lstrip().startswith(tuple('"“«'))):
            return None
        text = "\n".join(line.text.strip() for line in self.lines)
        if not (end := _find_quotation_end(text, 0)):
            return None
        if text[end - 2].isalnum() and text[end:].lstrip(" ,")[:1].islower():
            return None
        body = [replace(self.lines.popleft(), text=line_text) for line_text in text[1 : end - 1].split("\n")]
        if trailing_text := text[end:].partition("\n")[0].lstrip(" .,;"):
            self.lines.appendleft(replace(body[-1], text=trailing_text))
        return body

    def _pop_unquoted_text(self, *, is_inline: bool) -> tuple[list[SourceLine], list[SourceLine]]:
        """Consume the text of an unquoted letter, and return its lines without the signature, and those of them that
        may not belong to it. Both lists are empty if it has no text.

        If `is_inline`, the text began on the heading's line, and ends with its paragraph or at a bullet, unless its
        first line opens with a quotation mark or ends in a comma. Otherwise it may run on to the next heading, so later
        paragraphs are ambiguous.
        """
        if not self.lines or (not is_inline and self._is_section_start(self.lines[0])):
            return [], []
        lines = [self._split_line_at_heading(self.lines.popleft())]
        is_one_paragraph = is_inline and not re.fullmatch(r'["“«].*|.*,', lines[0].text.strip())
        while self.lines and not self._is_section_start(next_line := self.lines[0]):
            if is_one_paragraph and (next_line.number > lines[-1].number + 1 or BULLET_PATTERN.match(next_line.text)):
                break
            lines.append(self._split_line_at_heading(self.lines.popleft()))
        last_number = strip_greeting_and_signature(lines, self._is_sender_name)[-1].number
        unclear_lines = [
            line
            for previous_line, line in pairwise(lines)
            if line.number <= last_number and self._may_start_other_text(previous_line, line)
        ]
        return [line for line in lines if line.number <= last_number], unclear_lines

    def _may_start_other_text(self, previous_line: SourceLine, line: SourceLine) -> bool:
        """Return whether `line`, which follows `previous_line` in an unquoted letter, could be meant for the umpire.

        That is so if it starts a paragraph after more than a salutation, or if it may start a sentence and mentions
        an order.
        """
        previous_text = previous_line.text.rstrip()
        if line.number > previous_line.number + 1:
            return not previous_text.endswith(",")
        is_wrapped = len(previous_text) >= _MIN_WRAPPED_LENGTH and not previous_text.endswith(tuple(".!?"))
        if previous_text.endswith(",") or (is_wrapped and not line.text.lstrip()[:1].isupper()):
            return False
        parsed_text = self.parser.parse_lines([(1, line.text[:_MAX_LINE_LENGTH])])
        return bool(parsed_text.orders or parsed_text.ambiguities or parsed_text.hold_orders or ":" in line.text)

    def _is_section_start(self, line: SourceLine) -> bool:
        """Return whether `line` is the heading of a letter, of orders or of a proclamation. An invalid letter heading
        counts only if `line` has a colon.
        """
        heading = self._parse_heading(line.text)
        is_letter = heading and (not heading.error or ":" in line.text)
        return bool(is_letter or _ORDERS_HEADING_PATTERN.match(line.text))

    def _is_sender_name(self, text: str) -> bool:
        tokens = self.parser.tokenizer.tokenize_text(text.strip(" -–—.,"))
        return bool(tokens) and all(token.names.get(self.parser.player) == 0 for token in tokens)

    def _extract_yaml(self) -> bool:
        """Consume and record the YAML block under the `letters` key that starts the unread lines, and return True.

        If the key is only a title above letters in prose, consume that line alone and return True. If it is followed by
        prose on its own line, consume nothing and return False.
        """
        key_line = self.lines[0]
        if (value := key_line.text.partition(":")[2].strip()) and not value.startswith(("[", "{", "#")):
            return False
        self.lines.popleft()
        if not value and self.lines and self._parse_heading(self.lines[0].text):
            return True
        indent = len(key_line.text) - len(key_line.text.lstrip())
        block = [replace(key_line, text=key_line.text[indent:].rstrip())]
        while self.lines:
            text, last_line = self.lines[0].text.rstrip(), block[-1]
            if text[: indent + 1].isspace() or re.match(r"\s*(- .*:|[\]}])", text):
                blank_numbers = range(last_line.number + 1, self.lines[0].number)[:1]
                block += [replace(last_line, number=number, text="") for number in blank_numbers]
                block.append(replace(self.lines.popleft(), text=text.removeprefix(" " * indent)))
            elif last_line.text.count("{") > last_line.text.count("}") or last_line.text.count('"') % 2:
                block[-1] = replace(last_line, text=f"{last_line.text} {self.lines.popleft().text.strip()}")
            else:
                break
        self.result.yaml_lines += block
        return True


def _find_quotation_end(text: str, start: int) -> int | None:
    """Return the index after the mark that closes the quotation that opens at `start` in `text`, or None if it is not
    closed. Quotations may be nested.
    """
    depth = 1
    for mark in _QUOTATION_MARK_PATTERN.finditer(text, start + 1):
        if not (depth := depth + (1 if mark["opening"] else -1)):
            return mark.end()
    return None


def _join_lines(lines: Sequence[SourceLine]) -> str:
    """Return the text of `lines`, with a blank line between those whose numbers are not consecutive."""
    return "".join(
        "\n" * min(2, line.number - previous_line.number) + line.text.strip()
        for previous_line, line in pairwise([*lines[:1], *lines])
    ).strip()
