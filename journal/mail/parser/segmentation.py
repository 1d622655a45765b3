"""Segmentation of a message's lines into sentences, and of each sentence into clause segments."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise

from journal.mail.parser.clauses import Clause
from journal.mail.parser.tables import rewrite_table_rows
from journal.mail.parser.tokenizer import Token, Tokenizer

BULLET_PATTERN = re.compile(
    r"^\s*([-*•·–—]+(?![\d>])|\(?(\d{1,2}|[a-z])[.)](?!\d)|(?i:(order|move) )?#?\d{1,2}:(?= \D*\d)"
    r"|#\d{1,2}[.):]?(?= )|\[\d\](?= \D+\d))\s*"
)
_MIN_WRAPPED_LINE_LENGTH = 60
"""A shorter line is assumed not to have been wrapped by a mail client."""
_MAX_SENTENCE_SEGMENTS = 24
"""A longer sentence is split into several, so that parsing time is linear in the text length."""
_MAX_LEADING_PUNCTUATION = 3
_MAX_LEAD_IN_TOKENS = 4
_ORDER_START_TAGS = ("rest", "else", "another", "all", "i", "definite")
_MAX_QUOTATION_LENGTH = 300
_INCOMPLETE_LINE_PATTERN = re.compile(
    r"(,|\b(to|into|from|with|in|of|the|and|my|by|via|for|not|will|on|at|or|but|if)|n['’]t)\s*$", re.I
)
_CONTINUATION_LINE_PATTERN = re.compile(
    r"\s*\(?(by|via|or|but|except|instead|only|not|if|unless|when|with|from|to|into|and)\b"
    r"|\s*(To|Destination|Target|Strength|Points|By|Via): "
)


@dataclass(frozen=True, eq=False)
class Segment:
    """The tokens between two commas or conjunctions."""

    tokens: Sequence[Token]
    source_text: str
    """The text that the tokens' offsets refer to."""
    line_index: int
    """The index of the input line on which the segment starts."""
    text_position: tuple[int, int]
    """The 1-based number of the segment's sentence in the message, and the segment's start offset in `source_text`."""

    @property
    def sentence_number(self) -> int:
        return self.text_position[0]

    @property
    def is_in_quotation_marks(self) -> bool:
        preceding_text = self.source_text[max(0, self.tokens[-1].start - _MAX_QUOTATION_LENGTH) : self.tokens[-1].start]
        return bool(re.search(r"""\w\W*\s["“][^"”]*["”]?\W?$""", preceding_text))

    @cached_property
    def clause(self) -> Clause:
        return Clause(self.tokens)


type Sentence = Sequence[Segment]


def split_sentences(lines: Sequence[tuple[int, str]], tokenizer: Tokenizer) -> Sequence[Sentence]:
    """Return the sentences in `lines`, which are (line number, text) pairs, as segments of tokens from `tokenizer`.

    Table rows are rewritten as sentences, and a sentence is split after `_MAX_SENTENCE_SEGMENTS` segments.
    Non-consecutive lines are never joined.
    """
    sentences: list[list[Segment]] = []
    texts = rewrite_table_rows([text for _, text in lines], tokenizer)
    for first_line_index, text in _join_wrapped_lines([(number, next(texts)) for number, _ in lines]):
        for tokens in _split_at_sentence_ends(tokenizer.tokenize_text(text), text):
            for index, segment_tokens in enumerate(_split_at_separators(tokens, text)):
                sentences += [[]] * (index % _MAX_SENTENCE_SEGMENTS == 0)
                start = next(token.start for token in segment_tokens if token.word != "\n")
                line_index = first_line_index + text.count("\n", 0, start)
                sentences[-1].append(Segment(segment_tokens, text, line_index, (len(sentences), start)))
    return sentences


def build_clause(segments: Sequence[Segment]) -> Clause:
    return (
        segments[0].clause if len(segments) == 1 else Clause(token for segment in segments for token in segment.tokens)
    )


def get_segment_text(segments: Sequence[Segment]) -> str:
    """Return the original text of `segments` on one line."""
    runs = (list(run) for _, run in groupby(segments, lambda segment: segment.sentence_number))
    return " ".join(
        word for run in runs for word in run[0].source_text[run[0].text_position[1] : run[-1].tokens[-1].end].split()
    )


def iter_possible_splits(segment: Segment) -> Iterator[tuple[Segment, Segment]]:
    """Yield each split of `segment` after a name or a number at which an order could start without punctuation."""
    for index, (previous_token, token) in enumerate(pairwise(segment.tokens), 1):
        can_start_order = token.number or token.actions or token.is_entity or token.has_tag(*_ORDER_START_TAGS)
        if (previous_token.names or previous_token.number) and (can_start_order or token.word == "with"):
            tail = replace(segment, tokens=segment.tokens[index:], text_position=(segment.sentence_number, token.start))
            yield replace(segment, tokens=segment.tokens[:index]), tail


def _join_wrapped_lines(lines: Sequence[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Yield the index of each line in `lines` that starts a passage, and its text with the continuation lines."""
    first_line_index, text = 0, ""
    for index, (line_number, line) in enumerate(lines):
        previous_line = lines[index - 1][1] if index and lines[index - 1][0] == line_number - 1 else ""
        is_continuation = (
            len(previous_line) >= _MIN_WRAPPED_LINE_LENGTH
            or _INCOMPLETE_LINE_PATTERN.search(previous_line[-12:])
            or _CONTINUATION_LINE_PATTERN.match(line)
            or previous_line.startswith(("Action: ", "Target: "))
        )
        if (
            previous_line
            and is_continuation
            and not BULLET_PATTERN.match(line)
            and not previous_line.rstrip().endswith(":")
        ):
            text += f"\n{line}"
        else:
            yield from [(first_line_index, text)] if text else []
            first_line_index, text = index, BULLET_PATTERN.sub("", re.sub(r"(?i)^(turn):(?= \d+$)", r"\1", line))
    yield from [(first_line_index, text)] if text else []


def _split_at_sentence_ends(tokens: Sequence[Token], text: str) -> Iterator[list[Token]]:
    sentence: list[Token] = []
    for previous_token, token in zip([None, *tokens], tokens, strict=False):
        is_abbreviation = (
            token.word == "."
            and previous_token
            and (previous_token.has_tag("misspelt") or previous_token.word in ("pts", "pt", "sp"))
        )
        if is_abbreviation and re.match(r" ?[a-z\d>-]", text[token.end : token.end + 2]):
            continue
        sentence.append(token)
        if token.has_tag("stop"):
            yield sentence
            sentence = []
    yield sentence


def _split_at_separators(tokens: Sequence[Token], source_text: str) -> Iterator[list[Token]]:
    segment: list[Token] = []
    for index, token in enumerate(tokens):
        next_token = tokens[min(index + 1, len(tokens) - 1)]
        if _has_words(segment) and _is_clause_start(segment, token, next_token):
            yield segment
            segment = []
        if len(segment) > _MAX_LEADING_PUNCTUATION and not _has_words(segment):
            segment.pop()
        segment.append(token)
        is_line_wrap = token.word == "\n" and index and _INCOMPLETE_LINE_PATTERN.search(tokens[index - 1].word)
        is_strength = (
            token.word == "(" and next_token.number and source_text.startswith(")", next_token.end)
        )  # `Gades (6)`
        is_label = (
            token.word == ":"
            and len(segment) == 2
            and segment[0].word in ("from", "to", "action", "target", "strength")
        )
        if (
            token.has_tag("pause")
            and not (is_line_wrap or is_strength or is_label)
            and not next_token.has_tag("stop")
            and _has_words(segment)
        ):
            yield segment
            segment = []
    yield from [segment] if _has_words(segment) else []


def _is_clause_start(segment: Sequence[Token], token: Token, next_token: Token) -> bool:
    """Return whether `token`, followed by `next_token`, starts a new clause after `segment` although no punctuation
    separates them.
    """
    previous_token = segment[-1]
    if token.has_tag("courtesy") and not (token.names or next_token.is_entity):
        return bool(
            previous_token.names
            or previous_token.number
            or "stay" in previous_token.actions
            or previous_token.word.startswith("this ")
        )
    if token.word in ("just", "anyway", "also") and next_token.actions:
        return len(segment) > _MAX_LEAD_IN_TOKENS
    return token.has_tag("joint") or (token.word in ("leaving", "keeping") and not next_token.names)


def _has_words(segment: Sequence[Token]) -> bool:
    return any(not token.has_tag("pause", "stop", "joint") for token in segment)
