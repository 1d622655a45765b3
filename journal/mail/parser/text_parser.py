"""Clause-by-clause parsing of a message's sentences into orders and ambiguities."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise

from journal.mail.parser.clauses import Amount, Clause, NonOrderClause
from journal.mail.parser.force_lists import ForceListMatcher
from journal.mail.parser.grammar import Interpretation
from journal.mail.parser.hold_orders import HoldOrder, parse_hold_order
from journal.mail.parser.matcher import MatchContext, Matcher, OptionMatch
from journal.mail.parser.non_order_clauses import (
    REASON_CORRECTION,
    REASON_REPORTED_SPEECH,
    REASON_UNCLEAR,
    REASON_UNDECIDED,
    NonOrderClassifier,
    find_ambiguity,
    is_question,
)
from journal.mail.parser.option_patterns import OptionPattern
from journal.mail.parser.reference_resolution import (
    resolve_distributive_clause,
    resolve_place_reference,
    resolve_player_pronoun,
    resolve_shared_destination,
    resolve_shared_verb,
)
from journal.mail.parser.segmentation import Segment, Sentence, build_clause, get_segment_text, iter_possible_splits

type ExactMatcher = Callable[[str], tuple[list[Interpretation], bool]]
"""A function that returns a text's interpretations as a label or phrase, and whether the rules allow any of them."""

_MAX_ORDER_SEGMENTS = 6
_MAX_ORDER_TOKENS = 60
_MAX_RUN_ON_TOKENS = 36
_REASON_FORCE_WITHOUT_ORDER = "names a force, but gives it no clear order. Write a sentence for each force"


@dataclass(eq=False)
class ParsedOrder:
    segments: Sequence[Segment]
    matches: Sequence[OptionMatch] = ()
    exact_interpretations: Sequence[Interpretation] = ()
    """The interpretations, if the text is exactly a label or a phrase. `matches` then only identify the moving group.
    """
    ambiguity: str | None = None

    @property
    def unique_match(self) -> OptionMatch | None:
        return self.matches[0] if len(self.matches) == 1 else None

    @property
    def text_position(self) -> tuple[int, int]:
        return self.segments[0].text_position


@dataclass
class ParsedText:
    sentences: Sequence[Sentence]
    orders: list[ParsedOrder] = field(default_factory=list)
    hold_orders: list[HoldOrder] = field(default_factory=list)
    ambiguities: list[tuple[Segment, str]] = field(default_factory=list)
    """The segments that are neither orders nor chat, each with the reason."""
    chat_segments: list[Segment] = field(default_factory=list)

    @property
    def instructions(self) -> list[ParsedOrder | HoldOrder]:
        return [*self.orders, *self.hold_orders]


class TextParser:
    def __init__(
        self,
        sentences: Sequence[Sentence],
        matcher: Matcher,
        match_exactly: ExactMatcher,
        force_lists: ForceListMatcher,
        *,
        accepts_orders: bool,
    ) -> None:
        self._force_lists = force_lists
        self.matcher, self.match_exactly, self.accepts_orders = matcher, match_exactly, accepts_orders
        self.parsed_text = ParsedText(sentences)
        self._unmatched_segments: dict[Segment, Sentence] = {}
        self._previous_sentence: Sentence = ()
        self._list_heading: Sentence = ()
        self._heading_context = MatchContext()
        self._last_source: str | None = None

    def parse_sentences(self, *, has_other_orders: bool = False) -> ParsedText:
        """Classify the sentences into the orders, hold orders, ambiguities and chat of `parsed_text`, and return it.
        `has_other_orders` is whether the message also has orders outside them.
        """
        parsed_text = self.parsed_text
        for sentence in parsed_text.sentences:
            self._parse_sentence(list(sentence))
            self._previous_sentence = sentence
        self._join_split_orders()
        matched_options = [
            match.pattern for order in parsed_text.orders if not order.ambiguity for match in order.matches
        ]
        classifier = NonOrderClassifier(
            self.matcher, matched_options, has_orders=bool(parsed_text.instructions) or has_other_orders
        )
        positions = [
            segment.text_position for instruction in parsed_text.instructions for segment in instruction.segments
        ]
        for segment, sentence in self._unmatched_segments.items():
            earlier_sentences = {position[0] for position in positions if position < segment.text_position}
            non_order = NonOrderClause(
                segment.clause,
                build_clause(sentence),
                shares_order_sentence=segment.sentence_number in dict(positions),
                follows_order=has_other_orders or bool(earlier_sentences),
                follows_order_in_sentence=segment.sentence_number in earlier_sentences,
            )
            if non_order.shares_order_sentence and self._force_lists.ends_with_force(get_segment_text([segment])):
                parsed_text.ambiguities.append((segment, _REASON_FORCE_WITHOUT_ORDER))
            elif reason := classifier.find_blocking_reason(non_order):
                parsed_text.ambiguities.append((segment, reason))
            else:
                parsed_text.chat_segments.append(segment)
        return parsed_text

    def _parse_sentence(self, sentence: list[Segment]) -> None:
        index, context = 0, self._heading_context
        while index < len(sentence):
            if shared_orders := self._match_shared_orders(sentence, index):
                index += len(shared_orders[0].segments)
                for shared_order in shared_orders:
                    self._flag_quotation_or_question(shared_order, sentence[:index])
                    context = self._record_instruction(shared_order, context)
                continue
            order = self._match_order(sentence, index, context)
            if (not order or order.ambiguity) and (parts := self._split_run_on_orders(sentence[index], context)):
                sentence[index : index + 1] = parts
                continue
            if order and order.ambiguity == REASON_UNCLEAR and self._starts_with_lead_in(order.segments, context):
                order = None
            instruction = (
                order if order and not order.ambiguity else self._match_hold_order(sentence[index:], context) or order
            )
            if not instruction:
                context = self._skip_segment(sentence[index], sentence, context)
                index += 1
                continue
            index += len(instruction.segments)
            self._flag_quotation_or_question(instruction, sentence[:index])
            context = self._record_instruction(instruction, context)

    def _flag_quotation_or_question(self, instruction: ParsedOrder | HoldOrder, segments: Sentence) -> None:
        """Set the `ambiguity` of `instruction`, unless it has one, if it is quoted or is a question. `segments` are its
        sentence up to its end.
        """
        if is_question(build_clause(segments)):
            instruction.ambiguity = instruction.ambiguity or REASON_UNDECIDED
        if instruction.segments[0].is_in_quotation_marks and not build_clause(segments[:1]).has_tag("game"):
            instruction.ambiguity = instruction.ambiguity or REASON_REPORTED_SPEECH

    def _match_shared_orders(self, sentence: Sentence, index: int) -> list[ParsedOrder]:
        """Return an order for each force in the longest text at `index` of `sentence` that lists several forces and is
        a legal phrase for each of them, or `[]` if there is none. The text has at most `_MAX_ORDER_SEGMENTS` segments.
        """
        for end in range(min(len(sentence), index + _MAX_ORDER_SEGMENTS), index, -1):
            texts = self._force_lists.expand_list(get_segment_text(segments := sentence[index:end]))
            results = [*map(self.match_exactly, texts)]
            if results and all(is_legal for _, is_legal in results):
                # An order is identified by its first segment, so each needs its own copy.
                return [ParsedOrder([*map(replace, segments)], (), interpretations) for interpretations, _ in results]
        return []

    def _starts_with_lead_in(self, segments: Sequence[Segment], context: MatchContext) -> bool:
        """Return whether `segments` start with a heading that names one of the player's groups, or with chat that
        precedes an order that is complete in `context`.
        """
        lead_in, last_order = build_clause(segments[:-1]), self._match_order(segments, len(segments) - 1, context)
        return bool(
            self._find_topic_place(segments[0].clause)
            or (last_order and not (last_order.ambiguity or lead_in.entities or lead_in.numbers))
        )

    def _skip_segment(self, segment: Segment, sentence: Sentence, context: MatchContext) -> MatchContext:
        self._unmatched_segments[segment] = sentence
        self._list_heading = [segment] if segment is sentence[-1] and segment.clause.ends_with(":") else []
        if topic := self._find_topic_place(segment.clause):
            self._heading_context, self._last_source = MatchContext(topic, is_topic=True), topic
            return self._heading_context
        return context

    def _record_instruction(self, instruction: ParsedOrder | HoldOrder, context: MatchContext) -> MatchContext:
        """Append `instruction` to `parsed_text`, and return the context for the rest of its sentence, derived from
        `context`.

        Set its `ambiguity` if it corrects, repeats or continues an earlier order, and update the last source and
        heading context.
        """
        clause, orders = build_clause(instruction.segments), self.parsed_text.orders
        is_exact = isinstance(instruction, ParsedOrder) and instruction.exact_interpretations
        if clause.has_word("~~") or (
            self.parsed_text.instructions and clause.has_tag("undo", "amend") and not is_exact
        ):
            instruction.ambiguity = REASON_CORRECTION
        if isinstance(instruction, HoldOrder):
            self.parsed_text.hold_orders.append(instruction)
            if instruction.place and instruction.amount.number is not None:
                self._last_source = instruction.place
                return MatchContext(instruction.place)
            return context
        earlier_patterns = [order.unique_match.pattern for order in orders if order.unique_match]
        orders.append(instruction)
        if not instruction.unique_match:
            return context
        pattern = instruction.unique_match.pattern
        if pattern.source and not instruction.exact_interpretations:
            is_continuation = clause.has_tag("then") or clause.has_word("of them")
            lacks_source = context.previous_pattern and not any(
                pattern.source in token.names for token, _ in clause.entities
            )
            if (
                is_continuation
                and earlier_patterns
                and (lacks_source or pattern.source == earlier_patterns[-1].option.to)
            ):
                instruction.ambiguity = instruction.ambiguity or "seems to move the same troops twice"
            if pattern in earlier_patterns and not clause.has_tag("another", "rest"):
                instruction.ambiguity = instruction.ambiguity or "repeats a move, or is a second one just like it"
        if pattern.source:
            self._last_source = pattern.source
            self._heading_context = (
                self._heading_context if pattern.source == self._heading_context.source else MatchContext()
            )
        return MatchContext(pattern.source or context.source, previous_pattern=pattern)

    def _match_order(self, sentence: Sentence, index: int, context: MatchContext) -> ParsedOrder | None:
        """Return the longest order that starts at `index` of `sentence` in `context`, preferring a confident match, or
        None if none matches.
        """
        ambiguous_order = None
        for end in dict.fromkeys([len(sentence), *range(min(len(sentence), index + _MAX_ORDER_SEGMENTS), index, -1)]):
            segments = sentence[index:end]
            if sum(len(segment.tokens) for segment in segments) > _MAX_ORDER_TOKENS:
                continue
            interpretations, is_legal = self.match_exactly(get_segment_text(segments))
            clause = (
                resolve_distributive_clause(segments[0], sentence) if len(segments) == 1 else None
            ) or build_clause(segments)
            matches = self._find_matches(clause, context) if interpretations or _can_form_one_order(segments) else []
            if len(segments) == 1 and not matches:
                matches = self._match_completed_clause(sentence, index)
            order = _create_order(segments, matches) if matches else None
            if interpretations and not _is_hold_all(interpretations) and (is_legal or not order or order.ambiguity):
                return ParsedOrder(segments, matches, interpretations)
            if order and all(match.is_confident for match in matches):
                return order
            ambiguous_order = ambiguous_order or (None if build_clause(segments).has_tag("life") else order)
        return ambiguous_order

    def _match_completed_clause(self, sentence: Sentence, index: int) -> list[OptionMatch]:
        """Return the matches for the segment at `index` of `sentence`, after resolving its shared destination, pronoun
        or place reference from the surrounding segments.
        """

        def find_matches(clause: Clause | None) -> list[OptionMatch]:
            return self._find_matches(clause, MatchContext()) if clause else []

        segment, preceding_segments = sentence[index], [*self._previous_sentence, *sentence[:index]]
        pronoun_matches = find_matches(resolve_player_pronoun(segment, sentence))
        return (
            find_matches(resolve_shared_destination(segment, [*self._list_heading, *sentence]))
            or [match for match in pronoun_matches if not match.pattern.is_move]
            or find_matches(resolve_place_reference(segment, preceding_segments[-_MAX_ORDER_SEGMENTS:]))
        )

    def _find_matches(self, clause: Clause, context: MatchContext) -> list[OptionMatch]:
        if clause.has_tag("another", "rest") and not context.source:
            context = replace(context, source=self._last_source)
        matches = self.matcher.find_matches(clause, context)
        if not context.source or (matches and not clause.has_tag("else")):
            return matches
        sourceless_matches = self.matcher.find_matches(clause, MatchContext(previous_pattern=context.previous_pattern))
        if matches:  # `everyone else` may also mean the player's other groups.
            return matches if len(sourceless_matches) < 2 else [replace(match, is_confident=False) for match in matches]
        return [
            replace(match, is_confident=match.is_confident and not clause.has_tag("another", "rest", "then"))
            for match in sourceless_matches
        ]

    def _split_run_on_orders(self, segment: Segment, context: MatchContext) -> Sequence[Segment]:
        """Return the parts of `segment` if it is several orders without separators: `4 Epirus to Attica 1 Thessaly to
        Macedon`.

        Return an empty sequence unless exactly one split matches in `context`.
        """
        splits = list(islice(self._iter_run_on_splits(segment, context), 2))
        return splits[0] if len(splits) == 1 else ()

    def _iter_run_on_splits(self, segment: Segment, context: MatchContext) -> Iterator[list[Segment]]:
        for head, tail in iter_possible_splits(segment) if len(segment.tokens) <= _MAX_RUN_ON_TOKENS else ():
            if pattern := self._match_unique_pattern(head, context):
                next_context = MatchContext(pattern.source, previous_pattern=pattern)
                if self._match_unique_pattern(tail, next_context) or self._match_hold_order([tail], next_context):
                    yield [head, tail]
                else:
                    yield from ([head, *split] for split in self._iter_run_on_splits(tail, next_context))

    def _match_unique_pattern(self, segment: Segment, context: MatchContext) -> OptionPattern | None:
        order = self._match_order([segment], 0, context)
        return order.unique_match.pattern if order and order.unique_match and not order.ambiguity else None

    def _match_hold_order(self, segments: Sequence[Segment], context: MatchContext) -> HoldOrder | None:
        if not self.accepts_orders:
            return None
        if _is_hold_all(self.match_exactly(get_segment_text(segments[:1]))[0]):
            return HoldOrder(segments[:1], None, Amount(None, "all"), applies_to_all=False)
        group_sizes, source = self.matcher.group_sizes, context.source or self._last_source
        if (completed_clause := resolve_shared_verb(segments)) and (
            hold_order := parse_hold_order(segments[:1], group_sizes, None, completed_clause)
        ):
            return hold_order
        first_clause = segments[0].clause
        is_remainder = first_clause.has_tag("rest", "else") and not (
            first_clause.unknown_count or first_clause.entities
        )
        has_heading = (
            len(segments) > 1 and (is_remainder or self._find_topic_place(first_clause)) and not first_clause.actions
        )
        return parse_hold_order(segments[:1], group_sizes, source) or (
            parse_hold_order(segments[:2], group_sizes, source) if has_heading else None
        )

    def _find_topic_place(self, clause: Clause) -> str | None:
        """Return the place of the group that `clause` introduces, as in `Seleucis:`, `Split the Epirus army` or `I have
        9 in Mysia`, or None.
        """
        if len(clause.entities) != 1 or clause.entities[0][1] in ("to", "via") or clause.has_action:
            return None
        places = [name for name in clause.entities[0][0].names if name in self.matcher.group_sizes]
        if (
            len(places) != 1
            or clause.unknown_count > clause.has_tag("troops", "army")
            or clause.has_tag("not", "life", "vague", "same")
        ):
            return None
        return places[0] if set(clause.numbers) <= {self.matcher.group_sizes[places[0]]} else None

    def _join_split_orders(self) -> None:
        """Add to `parsed_text` each move that spans two consecutive sentences, such as `I am invading Numidia. Take 8
        from Zeugitana.`, and remove its fragments from the unmatched segments and unclear orders.
        """
        unclear_orders = {
            order.segments[0]: order
            for order in self.parsed_text.orders
            if len(order.segments) == 1 and order.ambiguity == REASON_UNCLEAR
        }
        fragments = sorted(
            [*(segment for segment in self._unmatched_segments if segment.clause.has_order_terms), *unclear_orders],
            key=lambda segment: segment.text_position,
        )
        joined_segments = set[Segment]()
        for pair in pairwise(fragments):
            clause = build_clause(pair)
            if (
                pair[1].sentence_number != pair[0].sentence_number + 1
                or pair[0] in joined_segments
                or clause.has_tag("undo", "amend", "also", "another")
                or not (clause.actions or clause.has_tag("to", "from"))
            ):
                continue
            order = _create_order(pair, self.matcher.find_matches(clause, MatchContext()))
            if (
                order.unique_match
                and order.unique_match.pattern.is_move
                and not (order.ambiguity or any(is_question(fragment.clause) for fragment in pair))
            ):
                joined_segments.update(pair)
                self.parsed_text.orders.append(order)
        for segment in joined_segments:
            self._unmatched_segments.pop(segment, None)
            if segment in unclear_orders:
                self.parsed_text.orders.remove(unclear_orders[segment])
        self.parsed_text.orders.sort(key=lambda order: order.text_position)


def _is_hold_all(interpretations: Sequence[Interpretation]) -> bool:
    return bool(interpretations) and not any(candidate.question or candidate.path for candidate in interpretations)


def _create_order(segments: Sequence[Segment], matches: Sequence[OptionMatch]) -> ParsedOrder:
    ambiguity = find_ambiguity(
        build_clause(segments), is_conditional=all(match.pattern.is_conditional for match in matches)
    )
    return ParsedOrder(
        segments,
        matches,
        ambiguity=ambiguity or (None if all(match.is_confident for match in matches) else REASON_UNCLEAR),
    )


def _can_form_one_order(segments: Sequence[Segment]) -> bool:
    if len(segments) == 1:
        return True
    first, last = segments[0].clause, segments[-1].clause
    return not (
        any(clause.has_tag("life", "past", "hedge", "courtesy") and not clause.entities for clause in (first, last))
        or any(not clause.has_order_terms and clause.words != ["me"] for clause in (first, last))
        or (first.ends_with(":") and first.unknown_count and not (first.names or first.numbers))
        or (last.has_tag("then") and not last.entities)
        or last.words[0] == "but"
        or (last.words[0] == "and" and not (last.names or last.numbers or last.actions & {"invade", "peace"}))
        or last.ends_with(":")
    )
