"""Extraction of sealed blocks, YAML and order sentences from a message."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from rapidfuzz import fuzz, process

from engine.kernel.menus import MAX_TEXT_CHARS, Selection
from engine.kernel.problems import Problem
from engine.kernel.text import join_with_conjunction, quote_value, slugify
from journal.inbox.reports import PassageCategory
from journal.inbox.submission import Submission, TextPart
from journal.mail.mime.quotes import LineOrigin, classify_lines
from journal.mail.mime.source_line import SourceLine
from journal.mail.parser.clauses import Amount, Clause
from journal.mail.parser.free_text import extract_proclamation, join_free_text, strip_greeting_and_signature
from journal.mail.parser.grammar import Interpretation
from journal.mail.parser.letters import split_letters
from journal.mail.parser.message_intent import MessageIntent, detect_intent
from journal.mail.parser.non_order_clauses import REASON_CORRECTION, REASON_UNCLEAR, is_question
from journal.mail.parser.order_builder import resolve_orders
from journal.mail.parser.player_parser import PlayerParser
from journal.mail.parser.segmentation import BULLET_PATTERN, Segment, build_clause, get_segment_text
from journal.seals import armor

MAX_BODY_CHARACTERS = 30_000
MAX_NAME_TOKENS = 400
_MAX_QUOTED_LINES = 500
_MAX_LINE_LENGTH = 1000

_YAML_KEY_PATTERN = re.compile(r"""\s*(\{\s*)?["']?([^\W\d][\w /'.-]{0,150}?)["']?\s*:(\s|$|[\[{])""")
_FORM_LABEL_PATTERN = re.compile(r"# ?(\S{1,60}), turn ([0-9]{1,6})", re.IGNORECASE)
_COMMENT_PATTERN = re.compile(r"\s*#(?!\d{1,2}[.):]? )")
_RESEND_PATTERN = re.compile(r"(?i)\b(these|below|re-?sen[dt]|forward(ed|ing)|bounced)")
_MAX_PARSE_PROBLEMS = 20
_MAX_LISTED_DESTINATIONS = 8
_REASON_NO_LETTERS = "is a letter, and you cannot send any"
_REASON_NO_ADDRESSEE = "is addressed to yourself, or to a player who is out"
_REASON_ORDER_IN_PROCLAMATION = (
    "would be published, but may have an order or a correction in it. "
    "Put the proclamation in quotation marks, and your orders on other lines"
)


@dataclass(frozen=True)
class ParsedSentence:
    line: SourceLine
    """The source line, with its text reduced to this sentence."""
    interpretations: Sequence[Interpretation]


@dataclass
class ExtractedContent:
    seals: list[tuple[SourceLine, bytes | None]] = field(default_factory=list)
    quoted_seals: list[tuple[SourceLine, bytes]] = field(default_factory=list)
    yaml_lines: list[SourceLine] = field(default_factory=list)
    sentences: list[ParsedSentence] = field(default_factory=list)
    parse_problems: list[Problem] = field(default_factory=list)
    """Problems for the clauses that concern the game but could not be parsed."""
    guesses: list[ParsedSentence] = field(default_factory=list)
    """Candidate interpretations of some of the clauses in `parse_problems`."""
    superseded_sentences: list[ParsedSentence] = field(default_factory=list)
    """The sentences that a guess would replace."""
    intent: MessageIntent = field(default_factory=MessageIntent)
    quoted_orders: list[SourceLine] = field(default_factory=list)
    """Lines with orders that are inside a quotation."""
    signature_orders: list[SourceLine] = field(default_factory=list)
    """Lines with orders that are in or below the signature."""
    unclear_lines: list[SourceLine] = field(default_factory=list)
    chat_lines: list[SourceLine] = field(default_factory=list)
    form_label: tuple[str, int] | None = None
    """The player and turn number that the order form writes above an order sheet."""

    @property
    def best_guess(self) -> ExtractedContent:
        """A copy of this content in which `guesses` are accepted as sentences."""
        sentences = [
            sentence
            for sentence in (*self.sentences, *self.guesses)
            if not any(sentence is superseded_sentence for superseded_sentence in self.superseded_sentences)
        ]
        return replace(
            self, sentences=sorted(sentences, key=lambda sentence: sentence.line.number), parse_problems=[], guesses=[]
        )

    @property
    def has_plaintext_orders(self) -> bool:
        return bool(self.yaml_lines or self.sentences or self.parse_problems)

    @property
    def has_game_content(self) -> bool:
        return bool(self.has_plaintext_orders or self.seals or self.quoted_seals or self.signature_orders)

    def iter_passages(self) -> Iterator[tuple[SourceLine, PassageCategory]]:
        lines_by_category: dict[PassageCategory, list[SourceLine]] = {
            "entered": [*self.yaml_lines, *(parsed_sentence.line for parsed_sentence in self.sentences)],
            "unclear": self.unclear_lines,
            "chat": self.chat_lines,
            "quoted": self.quoted_orders,
            "signature": self.signature_orders,
        }
        return (
            (line, category) for category, lines in lines_by_category.items() for line in lines if line.text.strip()
        )


def get_original_lines(message: Submission) -> list[SourceLine]:
    """Return the lines that the sender wrote in `message`, without quotations, signature or attached order sheets."""
    parts = [(part.file, part.text.split("\n")) for part in message.parts if not part.is_sheet]
    classified_parts = [(file, enumerate(zip(texts, classify_lines(texts), strict=True), 1)) for file, texts in parts]
    return [
        SourceLine(file, line_number, text)
        for file, lines in classified_parts
        for line_number, (text, origin) in lines
        if origin == "fresh"
    ]


def extract_orders(
    message: Submission,
    parser: PlayerParser,
    yaml_keys: Collection[str],
    battle_lines: Collection[SourceLine] = (),
) -> ExtractedContent:
    """Return the seals, YAML lines and order sentences that `parser` finds in `message`, with any parse problems.

    `yaml_keys` are the keys that can start a YAML block. `battle_lines` are skipped. Quoted orders are listed
    separately, and text over `MAX_BODY_CHARACTERS` or `MAX_NAME_TOKENS` is a parse problem.
    """
    extractor = _OrderExtractor(parser, yaml_keys, {(line.file, line.number) for line in battle_lines})
    for part in message.parts:
        extractor.parse_part(part)
    content = extractor.content
    if content.quoted_orders and (
        not content.chat_lines or any(_RESEND_PATTERN.search(line.text) for line in content.chat_lines)
    ):
        content.intent = replace(content.intent, is_clearly_chat=False)
    return content


class _OrderExtractor:
    def __init__(self, parser: PlayerParser, keys: Collection[str], battle_lines: Collection[tuple[str, int]]) -> None:
        self.parser, self.yaml_keys, self.battle_lines, self.content = parser, keys, battle_lines, ExtractedContent()
        self._character_count = 0

    def parse_part(self, part: TextPart) -> None:
        if part.is_sheet:
            self.content.yaml_lines += [
                SourceLine(part.file, line_number, text) for line_number, text in enumerate(part.text.split("\n"), 1)
            ]
            self._record_form_label(self.content.yaml_lines)
            return
        origins = classify_lines(part.text.split("\n"))
        lines = [
            SourceLine(part.file, line_number, text)
            for line_number, text in enumerate(self._extract_seals(part, origins).split("\n"), 1)
        ]
        classified_lines = [
            (line, origin) for line, origin in zip(lines, origins, strict=True) if line.text.strip(" >\t")
        ]
        original_lines = [
            line
            for line, origin in classified_lines
            if origin == "fresh" and (line.file, line.number) not in self.battle_lines
        ]
        self._character_count += sum(len(line.text) + 1 for line in original_lines)
        if original_lines and self._character_count > MAX_BODY_CHARACTERS:
            error_message = (
                f"This mail has over {MAX_BODY_CHARACTERS:,} characters of its own. Send the orders by themselves."
            )
            self.content.parse_problems.append(original_lines[0].create_problem(error_message, "limit"))
            return
        self._record_form_label(original_lines)
        proclamation_lines, proclamation_text, is_quoted, original_lines = extract_proclamation(
            self._extract_letters(original_lines), self._mentions_orders
        )
        if proclamation_lines:
            joined_line = replace(
                proclamation_lines[0], text=" ".join(line.text.strip() for line in proclamation_lines)
            )
            if not is_quoted and self._may_contain_order(proclamation_text):
                self._add_parse_problem(joined_line, _REASON_ORDER_IN_PROCLAMATION)
            else:
                proclamation = Interpretation(None, proclamation_text, ("proclamation",))
                self.content.sentences.append(ParsedSentence(joined_line, [proclamation]))
        prose_lines = [line for line in self._extract_yaml(original_lines) if not _COMMENT_PATTERN.match(line.text)]
        self._parse_sentences(
            self._extract_free_text(prose_lines)
            if len(self.parser.free_text_options) == 1 and prose_lines
            else prose_lines
        )
        for line, origin in classified_lines[:_MAX_QUOTED_LINES]:
            text = line.text.lstrip("> \t")
            if origin == "fresh":
                continue
            if origin not in ("quoted", "signature") and self._mentions_orders(text):
                self._add_parse_problem(replace(line, text=text), "may be quoted from an older mail")
            elif self._parse_yaml_key(text) in self.yaml_keys or self._is_unambiguous_order(text):
                (self.content.quoted_orders if origin == "quoted" else self.content.signature_orders).append(line)

    def _record_form_label(self, lines: Sequence[SourceLine]) -> None:
        if label := next(filter(None, (_FORM_LABEL_PATTERN.fullmatch(line.text.strip()) for line in lines)), None):
            self.content.form_label = slugify(label[1]), int(label[2])

    def _extract_seals(self, part: TextPart, origins: Sequence[LineOrigin]) -> str:
        """Record the seals in `part`, as quoted if `origins` marks their first line so, and return its text with each
        replaced by blank lines.
        """
        text_segments, offset, line_number = [], 0, 1
        for start, end, ciphertext in armor.iter_armored_blocks(part.text):
            line_number += part.text.count("\n", offset, start)
            line, newline_count = SourceLine(part.file, line_number, ""), part.text.count("\n", start, end)
            if origins[line_number - 1] != "quoted":
                self.content.seals.append((line, ciphertext))
            elif ciphertext:
                self.content.quoted_seals.append((line, ciphertext))
            else:
                end, newline_count = start, 0  # A truncated quoted block must not consume the text below it.
            text_segments += [part.text[offset:start], "\n" * newline_count]
            offset, line_number = end, line_number + newline_count
        return "".join([*text_segments, part.text[offset:]])

    def _extract_letters(self, lines: Sequence[SourceLine]) -> list[SourceLine]:
        """Record the letters in `lines`, or a parse problem for each that cannot be sent, and return the remaining
        lines.
        """
        split = split_letters(lines, self.parser)
        self.content.yaml_lines += split.yaml_lines
        for line, reason in split.rejected_lines:
            self._add_parse_problem(line, reason if self.parser.letter_options else _REASON_NO_LETTERS)
        for letter in split.letters:
            for addressee in letter.addressees:
                if option := self.parser.letter_options.get(addressee):
                    value = Selection(option, text=letter.text).value
                    interpretation = Interpretation(None, value, option.path, option.listed)
                    self.content.sentences.append(ParsedSentence(letter.line, [interpretation]))
                else:
                    reason = _REASON_NO_ADDRESSEE if self.parser.letter_options else _REASON_NO_LETTERS
                    self._add_parse_problem(letter.line, reason)
        return split.other_lines

    def _extract_yaml(self, lines: Sequence[SourceLine]) -> Iterator[SourceLine]:
        """Record the YAML in `lines`, and yield the remaining lines."""
        block_indent = None
        for line, next_line in zip(lines, [*lines[1:], None], strict=False):
            text = line.text.rstrip()
            if (
                block_indent is not None
                and _has_unclosed_delimiter(last_line := self.content.yaml_lines[-1])
                and not _measure_indent(text)
            ):
                self.content.yaml_lines[-1] = replace(
                    last_line, text=f"{last_line.text} {text}"
                )  # Wrapped by a mail client.
            elif block_indent is not None and self._is_yaml_continuation(text, block_indent):
                self.content.yaml_lines.append(
                    SourceLine(line.file, line.number, text[min(block_indent, _measure_indent(text)) :])
                )
            elif self._is_yaml_start(text, next_line.text if next_line else ""):
                block_indent = _measure_indent(text)
                self.content.yaml_lines.append(SourceLine(line.file, line.number, text[block_indent:]))
            else:
                block_indent, value = None, text.partition(":")[2]
                yield (
                    replace(line, text=value)
                    if self._parse_yaml_key(text) in self.yaml_keys and self._is_unambiguous_order(value)
                    else line
                )

    def _parse_yaml_key(self, text: str) -> str | None:
        return slugify(key_match[2]) if (key_match := _YAML_KEY_PATTERN.match(text)) else None

    def _is_yaml_start(self, text: str, next_line: str) -> bool:
        """Return whether `text`, followed by `next_line`, starts YAML. A misspelled key such as `move:` does, but a
        heading above sentences does not.
        """
        if not (key := self._parse_yaml_key(text)):
            return False
        value = text.partition(":")[2].strip()
        if value.casefold() == "nil" or (value.casefold() == "none" and text.strip()[0].isupper()):
            return False
        if not value and not self._is_yaml_continuation(next_line, _measure_indent(text)):
            return False
        if key in self.yaml_keys or (key.count("/") and " " not in text.strip().partition(":")[0]):
            return (
                value.startswith(("[", "{"))
                or "/" in key
                or " " not in value
                or not (self._is_unambiguous_order(value) or self._is_unambiguous_order(text))
            )
        closest_key = process.extractOne(key, list(self.yaml_keys), scorer=fuzz.ratio, score_cutoff=80)
        return bool(closest_key) and (not value or value[0] in "[{")

    def _is_yaml_continuation(self, text: str, block_indent: int) -> bool:
        stripped_text = text.strip()
        if stripped_text.startswith(("#", "}", "]")):
            return True
        if stripped_text.startswith("- ") and self._is_signature(stripped_text[2:]):
            return False
        is_nested = _measure_indent(text) > block_indent or stripped_text.startswith(("- ", "{"))
        return is_nested and (
            ":" in stripped_text or len(stripped_text.split()) < 3 or not self._mentions_orders(stripped_text)
        )

    def _is_signature(self, text: str) -> bool:
        """Return whether `text` is a signature, like `- Ann` below an order sheet, and not an item in a list of ids."""
        tokens = self.parser.tokenizer.tokenize_text(text)
        names_sender = any(self.parser.player in token.names for token in tokens)
        last_line = self.content.yaml_lines[-1].text.strip() if self.content.yaml_lines else ""
        is_in_list = last_line.endswith(":") or (last_line.startswith("- ") and ":" not in last_line)
        return ":" not in text and "{" not in text and len(tokens) < 4 and (names_sender or not is_in_list)

    def _is_sender_name(self, text: str) -> bool:
        word_tokens = Clause(self.parser.tokenizer.tokenize_text(text)).word_tokens
        return bool(word_tokens) and all(token.names.get(self.parser.player) == 0 for token in word_tokens)

    def _mentions_orders(self, text: str) -> bool:
        parsed_text = self.parser.parse_lines([(1, text[:_MAX_LINE_LENGTH])])
        return bool(parsed_text.orders or parsed_text.ambiguities)

    def _may_contain_order(self, proclamation: str) -> bool:
        """Return whether the text of `proclamation` has an order, or a correction or deferral of one."""
        parsed_text = self.parser.parse_lines([(1, proclamation[:MAX_TEXT_CHARS])], has_other_orders=True)
        return bool(parsed_text.orders or any(hold.amount.number for hold in parsed_text.hold_orders)) or any(
            reason == REASON_CORRECTION
            or (segment.clause.numbers and not segment.clause.has_tag("i"))
            or (segment.clause.entities and segment.clause.amount != Amount() and segment.clause.has_tag("from"))
            or segment.clause.has_tag("draft", "pending")
            or any(token.word in ("move", "moves", "orders") for token in segment.tokens)
            for segment, reason in parsed_text.ambiguities
        )

    def _is_unambiguous_order(self, text: str) -> bool:
        """Return whether `text` consists only of unambiguous orders."""
        if len(text) > _MAX_LINE_LENGTH or not (text := BULLET_PATTERN.sub("", text).strip()):
            return False
        parsed_text = self.parser.parse_lines([(1, text)])
        return bool(parsed_text.orders) and not (
            parsed_text.ambiguities or any(order.ambiguity for order in parsed_text.orders)
        )

    def _extract_free_text(self, lines: list[SourceLine]) -> list[SourceLine]:
        """Record the free-text order in `lines`, if any, with the message's intent, and return the remaining lines.

        The order starts at the line that has the option's label, or else is the whole of a message without other
        orders. An uncertain one is recorded as a guess with a parse problem.
        """
        ((question, option),) = self.parser.free_text_options
        start = next((index for index, line in enumerate(lines) if join_free_text([line], option.label)[1]), None)
        parsed_text = self.parser.parse_lines([(line.number, line.text) for line in lines[start:]])
        intent, is_free_text_only = detect_intent(parsed_text, self.parser.matcher), not self.parser.matcher.verbs
        if parsed_text.orders and not (start is not None and lines[start].text.partition(":")[2].strip()):
            return lines
        is_off_topic = any(build_clause(sentence).has_tag("life") for sentence in parsed_text.sentences)
        if start is None and (self.content.yaml_lines or intent.answer or intent.is_clearly_chat):
            return lines
        body = strip_greeting_and_signature(lines[start:], self._is_sender_name)
        order_text, _ = join_free_text(body, option.label)
        line = replace(body[0], text=" ".join(body_line.text.strip() for body_line in body))
        parsed_sentence = ParsedSentence(
            line, [Interpretation(question, Selection(option, text=order_text).value, option.path, option.listed)]
        )
        combined_clause = Clause(token for sentence in parsed_text.sentences for token in build_clause(sentence).tokens)
        is_game_related = combined_clause.entities or (
            not is_off_topic and (combined_clause.actions or combined_clause.has_tag("troops", "army", "idle"))
        )
        has_question = (
            any(is_question(build_clause(sentence)) for sentence in parsed_text.sentences)
            and len(parsed_text.sentences) < 4
        )
        if start is None and (has_question or not (is_game_related and is_free_text_only)):
            self._add_parse_problem(line, "may be your orders in your own words, or may not")
            self.content.guesses.append(parsed_sentence)
        else:
            self.content.sentences.append(parsed_sentence)
        opening_clause = Clause(token for sentence in parsed_text.sentences[:2] for token in sentence[0].tokens[:2])
        self.content.intent = MessageIntent(
            may_add=opening_clause.has_tag("also", "earlier", "undo") or intent.mentions_earlier_orders
        )
        self.content.chat_lines += lines[: start or 0] if is_free_text_only else []
        return [] if is_free_text_only else lines[: start or 0]

    def _parse_sentences(self, lines: Sequence[SourceLine]) -> None:
        def create_source_line(segments: Sequence[Segment]) -> SourceLine:
            return replace(
                lines[segments[0].line_index], text=get_segment_text(segments).rstrip(",;: ").lstrip("-–—, ")
            )

        content, tokens = self.content, self.parser.tokenizer.tokenize_text("\n".join(line.text for line in lines))
        if sum(bool(token.names) or token.number is not None for token in tokens) > MAX_NAME_TOKENS:
            error_message = f"This mail has over {MAX_NAME_TOKENS} names and numbers. Send the orders by themselves."
            content.parse_problems.append(lines[0].create_problem(error_message, "limit"))
            return
        parsed_text = self.parser.parse_lines(
            [(line.number, line.text) for line in lines], has_other_orders=bool(content.yaml_lines)
        )
        resolved_orders = sorted(
            resolve_orders(parsed_text, self.parser.matcher),
            key=lambda resolved_order: resolved_order.segments[0].text_position,
        )
        parsed_sentences = {
            resolved_order.segments[0]: ParsedSentence(
                create_source_line(resolved_order.segments), resolved_order.interpretations
            )
            for resolved_order in resolved_orders
        }
        for resolved_order in resolved_orders:
            if resolved_order.ambiguity:
                hint = (
                    self._format_destination_hint(resolved_order.segments)
                    if resolved_order.ambiguity == REASON_UNCLEAR and not resolved_order.interpretations
                    else ""
                )
                self._add_parse_problem(create_source_line(resolved_order.segments), resolved_order.ambiguity + hint)
            if resolved_order.interpretations:
                (content.guesses if resolved_order.ambiguity else content.sentences).append(
                    parsed_sentences[resolved_order.segments[0]]
                )
            content.superseded_sentences += (
                [parsed_sentences[resolved_order.replaced_segment]] if resolved_order.replaced_segment else []
            )
        chat_segments = set(parsed_text.chat_segments)
        for sentence in parsed_text.sentences:
            content.chat_lines += [
                create_source_line(list(run))
                for is_chat, run in groupby(sentence, chat_segments.__contains__)
                if is_chat
            ]
        if lines:
            content.intent = detect_intent(parsed_text, self.parser.matcher)

    def _format_destination_hint(self, segments: Sequence[Segment]) -> str:
        """Return a hint that lists up to `_MAX_LISTED_DESTINATIONS` destinations from the one source that `segments`
        mention, or an empty string if there is no such source or destination.
        """
        sources = [name for token, role in build_clause(segments).entities if role == "from" for name in token.names]
        destinations = self.parser.matcher.list_destinations(sources[0]) if len(sources) == 1 else []
        get_display_name = self.parser.replay.position.names.get_display_name
        display_names = [
            *map(get_display_name, destinations[:_MAX_LISTED_DESTINATIONS]),
            *["further"] * (len(destinations) > _MAX_LISTED_DESTINATIONS),
        ]
        return (
            f". From {get_display_name(sources[0])} you can go to {join_with_conjunction(display_names, 'or')}"
            if destinations
            else ""
        )

    def _add_parse_problem(self, line: SourceLine, reason: str) -> None:
        if len(self.content.parse_problems) < _MAX_PARSE_PROBLEMS:
            self.content.parse_problems.append(line.create_problem(f"{quote_value(line.text)} {reason}."))
        self.content.unclear_lines.append(line)


def _has_unclosed_delimiter(line: SourceLine) -> bool:
    uncommented_text = line.text.partition(" #")[0]
    return len(line.text) > 40 and (
        uncommented_text.count("{") > uncommented_text.count("}")
        or uncommented_text.count("[") > uncommented_text.count("]")
        or line.text.count('"') % 2 == 1
    )


def _measure_indent(text: str) -> int:
    return len(text) - len(text.lstrip())
