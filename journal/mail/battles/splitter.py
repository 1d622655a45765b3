"""Splitting of a message by battle into the result, the response to the opponent's report, and the story."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from engine.kernel.problems import IllegalAnswerError
from engine.kernel.text import slugify
from journal.mail.battles.battle_context import BattleContext, BattleResult
from journal.mail.battles.line_format import RESULT_PREFIX_PATTERN, parse_result_line
from journal.mail.battles.side_matcher import contains_any_name, get_side_aliases, normalize_text
from journal.mail.battles.text_parser import BattleTextParser
from journal.mail.mime.source_line import SourceLine
from journal.mail.parser.signatures import strip_signature

type ClaimResponse = Literal["agrees", "objects"]

_MAX_RESULT_SENTENCE_WORDS = 14
"""The maximum word count of a sentence that only states the result and is excluded from the story."""
_MIN_STORY_WORDS = 8
_MAX_SENTENCE_LENGTH = 600
_SENTENCE_BOUNDARY_PATTERN = re.compile(r"(?<=[.!?])(?<!\bSt\.)(?<!\b[A-Z]\.)\s+")
_GREETING_PATTERN = re.compile(
    r"(hi|hello|hey|dear|ave|salve|hail|morning|evening|umpire)\b[\w ]{0,25}[,!.:]?", re.IGNORECASE
)
_SIGN_OFF_PATTERN = re.compile(
    r"(cheers|thanks|many thanks|regards|(kind|best) (regards|wishes)|best|yours|all the best|vale)\b[\w ,]{0,25}[.!]?"
    r"|[-–—] ?\w+",
    re.IGNORECASE,
)
_PRIVATE_TEXT_PATTERN = re.compile(
    r"^p\.? ?s\b|\b((i|we) (will|shall|mean to|plan|intend|going to|want to)|ill(?= \w)|next (turn|year|season|move)"
    r"|between (us|ourselves|you)|secret\w*|private\w*|confiden\w+|(dont|not) (tell|publish|print|for)|orders? for)\b"
    r"|^(please )?(retreat|fall back|withdraw|move|march|sail|invade|muster|vote)\b"
)
_YES_REGEX = r"yes|yep|yup|yeah|aye|ok|okay|fine|right|true|spot on|all good|sounds right|(thats|that is) (it|fine)"
_AGREEMENT_PATTERN = re.compile(
    r"\b(agreed?|confirm(ed|ing)?|correct|accurate|(thats|that is|is|looks|sounds|all) (about )?(right|true)|spot on"
    r"|accept(ed)?|no objections?|no argument|(got|has|got it|it) right|what happened|how it went)\b"
)
_OBJECTION_PATTERN = re.compile(
    r"^(no|nope)\b *([,.!-]|$)|\b(disagree|dispute|object|wrong|incorrect|mistaken?|never happened"
    r"|(havent|not) (fought|played)"
    r"|(not|dont|cant|cannot|isnt|wasnt|doesnt) (\w+ ){0,2}(agreed?|confirm|accept|right|correct|true|what|how))\b"
)
_RESULT_TOPIC_PATTERN = re.compile(r"\b(result|report|score|battle)s?\b")
_RESERVATION_PATTERN = re.compile(r"\b(but|except|apart|although|though|however|if|unless)\b|\?")


@dataclass
class BattleSection:
    """The content of a message that concerns one battle."""

    context: BattleContext
    parser: BattleTextParser
    line: SourceLine
    """The first line of the section."""
    story: list[str]
    form_result: BattleResult | None = None
    """The result from the result form's line. If it is set, the other text is not parsed for a result."""
    error: str | None = None
    response: ClaimResponse | None = None
    response_text: str = ""
    """The sentence that `response` was parsed from."""

    @classmethod
    def create_empty(cls, context: BattleContext, sender: str | None, line: SourceLine) -> BattleSection:
        return cls(context, BattleTextParser(context, sender), line, [])

    @property
    def has_report(self) -> bool:
        return bool(self.form_result or self.error or self.parser.has_result)


@dataclass
class SplitResult:
    sections: list[BattleSection]
    """The sections that have content."""
    default_battle: BattleContext | None
    """The battle that the message concerns if it names none."""
    unassigned_lines: list[SourceLine]
    """Results or confirmations that match no battle, or more than one."""
    private_lines: list[SourceLine]
    """Sentences that appear to be plans or decisions, and are therefore never published."""
    battle_line_numbers: set[int]
    """The numbers of the lines that clearly concern a battle."""


def split_by_battle(
    contexts: Sequence[BattleContext],
    claimed_battles: Mapping[str, object],
    sender: str | None,
    subject: str,
    lines: Sequence[SourceLine],
) -> SplitResult:
    """Return `lines` split into sections for the battles in `contexts`, with `subject` selecting the initial battle.

    `claimed_battles` has the keys of the battles whose result someone else has reported. A `sender` of None is the
    umpire. Stories under `_MIN_STORY_WORDS` words are dropped.
    """
    splitter = _BattleSplitter(contexts, claimed_battles, sender, subject)
    for paragraph in _iter_paragraphs(strip_signature(lines, lambda text: slugify(text).split("-")[0] == sender)):
        splitter.parse_paragraph(paragraph)
    for section in splitter.sections.values():
        section.story = section.story if len(" ".join(section.story).split()) >= _MIN_STORY_WORDS else []
    return SplitResult(
        list(splitter.sections.values()),
        splitter.current_battle,
        splitter.unassigned_lines,
        splitter.private_lines,
        splitter.battle_line_numbers,
    )


def _iter_paragraphs(lines: Sequence[SourceLine]) -> Iterator[list[SourceLine]]:
    """Yield the paragraphs of `lines` without the greeting and sign-off. A result form line always starts a
    paragraph.
    """
    non_empty_lines = [line for line in lines if line.text.strip()]
    courtesy_lines = [line for line in non_empty_lines[:1] if _GREETING_PATTERN.fullmatch(line.text.strip())]
    courtesy_lines += next(
        (
            non_empty_lines[index:]
            for index in range(max(1, len(non_empty_lines) - 3), len(non_empty_lines))
            if _is_sign_off(non_empty_lines[index:])
        ),
        [],
    )
    for is_text, group in groupby(lines, lambda line: bool(line.text.strip()) and line not in courtesy_lines):
        paragraph: list[SourceLine] = []
        for line in group if is_text else ():
            if paragraph and RESULT_PREFIX_PATTERN.match(line.text.strip()):
                yield paragraph
                paragraph = []
            paragraph.append(line)
        yield from [paragraph] if paragraph else []


def _is_sign_off(lines: Sequence[SourceLine]) -> bool:
    first_line, *remaining_lines = (line.text.strip() for line in lines)
    is_name = re.compile(r"[A-Z]\w+( [A-Z]\w*\.?)?").fullmatch
    is_response = bool(
        _AGREEMENT_PATTERN.search(normalize_text(first_line))
        or re.fullmatch(f"{_YES_REGEX}|no", normalize_text(first_line))
    )
    return (
        bool(_SIGN_OFF_PATTERN.fullmatch(first_line) or is_name(first_line))
        and all(map(is_name, remaining_lines))
        and not is_response
    )


class _BattleSplitter:
    def __init__(
        self, contexts: Sequence[BattleContext], claimed_battles: Mapping[str, object], sender: str | None, subject: str
    ) -> None:
        self.contexts, self.claimed_battles, self.sender, self.subject = contexts, claimed_battles, sender, subject
        self.sender_battles = [context for context in contexts if not sender or context.get_side(sender)]
        self.sections: dict[str, BattleSection] = {}
        self.unassigned_lines: list[SourceLine] = []
        self.private_lines: list[SourceLine] = []
        self.battle_line_numbers: set[int] = set()
        self._is_private, self._sentence_count = False, 0
        self.current_battle = self._find_named_battle(subject)

    def parse_paragraph(self, paragraph: Sequence[SourceLine]) -> None:
        text = "\n".join(line.text.strip() for line in paragraph)
        start = self._parse_form_line(paragraph, text) if RESULT_PREFIX_PATTERN.match(text) else 0
        stories: dict[str, str] = {}
        for sentence in _iter_sentences(text, start):
            start = text.index(sentence, start)
            first_index = text.count("\n", 0, start)
            sentence_lines = paragraph[first_index : first_index + sentence.count("\n") + 1]
            line = SourceLine(sentence_lines[0].file, sentence_lines[0].number, " ".join(sentence.split()))
            category = self._classify_sentence(line)
            self.battle_line_numbers |= {
                sentence_line.number for sentence_line in sentence_lines if category == "result"
            }
            if category == "story" and self.current_battle:
                separator = "\n" if text[start - 1 : start] == "\n" else " "
                stories[self.current_battle.key] = (
                    f"{stories.get(self.current_battle.key, '')}{separator}{sentence}".strip()
                )
        for key, story in stories.items():
            self.sections[key].story.append(story)

    def _parse_form_line(self, paragraph: Sequence[SourceLine], text: str) -> int:
        """Parse the result form line at the start of `text`, the joined `paragraph`, into its battle's section, and
        return the offset at which it ends.

        If it matches no battle, return 0 if `text` names one. Otherwise record the paragraph as unassigned and return
        `len(text)`.
        """
        for context in self.contexts:
            try:
                parsed_line, error_message = parse_result_line(context, text), None
            except IllegalAnswerError as error:
                parsed_line, error_message = (dict[str, object](), len(text)), str(error)
            if parsed_line:
                self.current_battle, section = context, self._get_or_create_section(context, paragraph[0])
                if section.form_result not in (None, parsed_line[0]):
                    error_message = "This gives two results for one battle."
                section.form_result, section.error, section.line = (
                    parsed_line[0],
                    error_message or section.error,
                    paragraph[0],
                )
                self.battle_line_numbers |= {
                    line.number for line in paragraph[: text.count("\n", 0, parsed_line[1]) + 1]
                }
                return parsed_line[1]
        if not self._find_named_battle(text):
            self.unassigned_lines.append(paragraph[0])
            self.battle_line_numbers |= {line.number for line in paragraph}
            return len(text)
        return 0

    def _classify_sentence(self, line: SourceLine) -> Literal["result", "story", "left"]:
        text = line.text[:_MAX_SENTENCE_LENGTH]
        response, self._sentence_count = self._detect_response(normalize_text(text)), self._sentence_count + 1
        named_battle = self._find_named_battle(text)
        if named_battle and (
            not self.current_battle or BattleTextParser(named_battle, self.sender).parse_sentence(text) or response
        ):
            self.current_battle = named_battle
        self._is_private |= bool(re.match(r"p\.? ?s\b", normalize_text(text)))
        self.current_battle = self.current_battle or self._infer_battle(response)
        is_private = self._is_private or bool(_PRIVATE_TEXT_PATTERN.search(normalize_text(text)))
        if not self.current_battle:
            if response or any(_contains_result(context, self.sender, text) for context in self.sender_battles):
                self.unassigned_lines.append(line)
                return "result"
            return "left"
        section = self._get_or_create_section(self.current_battle, line)
        has_result_data = not section.form_result and section.parser.parse_sentence(text)
        if response and self.current_battle.key in self.claimed_battles and section.response != "objects":
            section.response, section.response_text, has_result_data = response, text, True
        if is_private:
            self.private_lines.append(line)
        if has_result_data and (is_private or len(text.split()) <= _MAX_RESULT_SENTENCE_WORDS):
            return "result"
        return "left" if is_private else "story"

    def _detect_response(self, text: str) -> ClaimResponse | None:
        """Return `agrees` if the normalized `text` confirms a claim, `objects` if it disputes one or agrees with a
        reservation, and otherwise None. Always return None if no battle is claimed.

        Stories use the same words, so a response must come early in the message or mention the result.
        """
        mentions_result, is_early = bool(_RESULT_TOPIC_PATTERN.search(text)), self._sentence_count < 2
        is_brief = is_early and len(text.split()) <= 6
        if not self.claimed_battles or not (
            is_brief or (is_early and mentions_result) or re.search(r"\bresult\b", text)
        ):
            is_opening = is_early and re.match(r"(no|nope|agreed|confirmed|i (dis)?agree)\b *[,.!:-]", text)
            if not (self.claimed_battles and is_opening):
                return None
        if _OBJECTION_PATTERN.search(text):
            return "objects"
        is_affirmative = re.match(rf"({_YES_REGEX})\b", text) and (
            re.fullmatch(rf"(({_YES_REGEX}|thanks|sadly|alas|afraid so)\W*)+", text)
            or _RESULT_TOPIC_PATTERN.search(self.subject.lower())
        )
        if not (is_affirmative or _AGREEMENT_PATTERN.search(text)) or re.search(
            r"\b(will|ill|to|can|please|should) (agree|confirm)", text
        ):
            return None
        return None if "?" in text else "objects" if _RESERVATION_PATTERN.search(text) else "agrees"

    def _find_named_battle(self, text: str) -> BattleContext | None:
        """Return the battle whose place and sides best match `text`, or None if none matches or several tie. Another
        player's battle matches only if both sides are named.
        """

        def score_battle(context: BattleContext) -> int:
            sides = [side for side in context.players_by_side if side != self.sender]
            side_mention_count = sum(
                contains_any_name(text, get_side_aliases(context, side) - {self.sender or ""}) for side in sides
            )
            mentions_place = contains_any_name(text, (context.place_name, context.battle.sheet.at))
            return (
                0
                if context not in self.sender_battles and side_mention_count < 2
                else 2 * (side_mention_count + 2 * mentions_place)
                + bool(side_mention_count + mentions_place) * (context.entered_result is None)
            )

        best_score = max(map(score_battle, self.contexts), default=0)
        matches = [context for context in self.contexts if score_battle(context) == best_score]
        return matches[0] if best_score and len(matches) == 1 else None

    def _infer_battle(self, response: ClaimResponse | None) -> BattleContext | None:
        pending_battles = [context for context in self.sender_battles if context.entered_result is None]
        claimed_battles = [context for context in pending_battles if context.key in self.claimed_battles]
        commanded_battles = [context for context in pending_battles if context.is_commanded_by(self.sender)]
        candidates = (
            claimed_battles
            if response and claimed_battles
            else commanded_battles or pending_battles or self.sender_battles
        )
        return candidates[0] if len(candidates) == 1 else None

    def _get_or_create_section(self, context: BattleContext, line: SourceLine) -> BattleSection:
        if context.key not in self.sections:
            self.sections[context.key] = BattleSection.create_empty(context, self.sender, line)
        return self.sections[context.key]


def _iter_sentences(text: str, start: int) -> Iterator[str]:
    """Yield the sentences of `text` from offset `start`. A line under 55 characters also ends a sentence, since mail
    clients do not wrap at that width.
    """
    for segment in _SENTENCE_BOUNDARY_PATTERN.split(text[start:].strip()):
        lines: list[str] = []
        for line in segment.split("\n"):
            lines.append(line)
            if len(line) < 55 and "\n" + line + "\n" in f"\n{text}\n":
                yield "\n".join(lines)
                lines = []
        yield from ["\n".join(lines)] if any(lines) else []


def _contains_result(context: BattleContext, sender: str | None, text: str) -> bool:
    (parser := BattleTextParser(context, sender)).parse_sentence(text)
    return parser.has_result
