"""Conversion of parsed clauses into order values, which can depend on the message's other orders."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from engine.kernel.menus import Selection
from engine.kernel.text import join_with_conjunction, quote_value
from journal.mail.parser.clauses import Amount, Clause
from journal.mail.parser.grammar import Interpretation
from journal.mail.parser.hold_orders import HoldOrder
from journal.mail.parser.matcher import MatchContext, Matcher, OptionMatch
from journal.mail.parser.non_order_clauses import (
    REASON_CORRECTION,
    REASON_OTHER_TURN,
    REASON_REPORTED_SPEECH,
    REASON_UNCLEAR,
    REASON_UNDECIDED,
)
from journal.mail.parser.segmentation import Segment, build_clause
from journal.mail.parser.text_parser import ParsedOrder, ParsedText


@dataclass(frozen=True)
class ResolvedOrder:
    segments: Sequence[Segment]
    interpretations: Sequence[Interpretation]
    """The interpretations of the segments. They are only candidates if `ambiguity` is set."""
    ambiguity: str | None = None
    replaced_segment: Segment | None = None
    """The first segment of the order that this one corrects."""


def resolve_orders(parsed_text: ParsedText, matcher: Matcher) -> Iterator[ResolvedOrder]:
    moves = [
        order.unique_match for order in parsed_text.orders if order.unique_match and order.unique_match.pattern.is_move
    ]
    for order in parsed_text.orders:
        yield _resolve_order(order, parsed_text)
    for hold_order in parsed_text.hold_orders:
        ambiguity = hold_order.ambiguity or _find_hold_conflict(hold_order, moves, parsed_text, matcher)
        yield ResolvedOrder(hold_order.segments, [Interpretation(None, {})], ambiguity)
    for segment, reason in parsed_text.ambiguities:
        yield _build_corrected_order(segment, parsed_text, matcher) or ResolvedOrder([segment], [], reason)


def _resolve_order(order: ParsedOrder, parsed_text: ParsedText) -> ResolvedOrder:
    replaced_segment = _find_replaced_segment(order, parsed_text)
    if order.exact_interpretations:
        return ResolvedOrder(order.segments, order.exact_interpretations, order.ambiguity, replaced_segment)
    if any(match.pattern.option.amount and match.amount == Amount() for match in order.matches):
        is_specific = order.ambiguity not in (REASON_UNCLEAR, REASON_UNDECIDED)
        return ResolvedOrder(order.segments, [], order.ambiguity if is_specific else "does not say exactly how many")
    selections = [Selection(match.pattern.option, _compute_amount(match, parsed_text)) for match in order.matches]
    interpretations = [
        _create_interpretation(match, selection) for match, selection in zip(order.matches, selections, strict=True)
    ]
    if len({interpretation.question for interpretation in interpretations}) < len(interpretations):
        alternatives = join_with_conjunction(
            [quote_value(selection.label) for selection in selections[:3]] + ["more besides"] * (len(selections) > 3),
            "or",
        )
        return ResolvedOrder(order.segments, [], f"could mean {alternatives}")
    should_suggest = order.ambiguity not in (REASON_REPORTED_SPEECH, REASON_OTHER_TURN) or len(parsed_text.orders) == 1
    return ResolvedOrder(order.segments, interpretations if should_suggest else [], order.ambiguity, replaced_segment)


def _create_interpretation(match: OptionMatch, selection: Selection) -> Interpretation:
    return Interpretation(match.pattern.question, selection.value, selection.option.path, selection.option.listed)


def _compute_amount(match: OptionMatch, parsed_text: ParsedText) -> int:
    amount, pattern = match.amount, match.pattern
    if amount.number is not None or not pattern.option.amount:
        return amount.number or 0
    if amount.share == "half":
        return pattern.max_amount // 2
    held_count = sum(
        hold_order.amount.number or 0
        for hold_order in parsed_text.hold_orders
        if pattern.source and hold_order.place == pattern.source
    )
    moved_count = sum(
        _compute_amount(other, parsed_text)
        for order in parsed_text.orders
        if (other := order.unique_match)
        and amount.share == "rest" != other.amount.share
        and (other.pattern.question, other.pattern.source) == (pattern.question, pattern.source) != (None, None)
    )
    return pattern.max_amount - (amount.excluded_count or held_count) - moved_count


def _find_hold_conflict(
    hold_order: HoldOrder, moves: Sequence[OptionMatch], parsed_text: ParsedText, matcher: Matcher
) -> str | None:
    """Return the reason that `hold_order` is ambiguous, or None: it may be off-topic, it covers only part of a group,
    or it conflicts with `moves`. Moved and held troops must total the group's size.

    `parsed_text` supplies the message's other orders, and `matcher` supplies the group sizes.
    """
    group_size, clause = matcher.group_sizes.get(hold_order.place, 0), build_clause(hold_order.segments)
    lacks_game_terms = not (
        parsed_text.orders or any(other_hold_order.is_game_related for other_hold_order in parsed_text.hold_orders)
    )
    if lacks_game_terms and any(build_clause(sentence).has_tag("life") for sentence in parsed_text.sentences):
        return "may not be about the game"
    if hold_order.applies_to_all:
        return "does not go with the moves in this mail" if moves else None
    if not (parsed_text.orders or any(other_hold_order.applies_to_all for other_hold_order in parsed_text.hold_orders)):
        is_whole_group = (
            hold_order.amount.share != "rest"
            and hold_order.amount.number in (None, group_size)
            and not hold_order.amount.excluded_count
        )
        return None if is_whole_group or len(parsed_text.hold_orders) > 1 else "does not say what the others do"
    main_place = (
        max(matcher.group_sizes, key=matcher.group_sizes.__getitem__, default=None) if clause.has_tag("main") else None
    )
    moved_count = sum(
        _compute_amount(match, parsed_text) or 1
        for match in moves
        if match.pattern.source == (hold_order.place or main_place)
    )
    if not moved_count or (hold_order.amount.share == "rest" and hold_order.amount.number is None):
        return None
    if hold_order.amount.number is None:
        is_garrison = clause.has_prefix("garrison")
        return None if is_garrison and moved_count < group_size else "does not go with the move from there"
    arriving_count = sum(
        _compute_amount(match, parsed_text) for match in moves if match.pattern.option.to == hold_order.place
    )
    is_consistent = hold_order.amount.number + moved_count - group_size in (0, arriving_count)
    return None if is_consistent else f"does not add up: {moved_count} of the {group_size} move"


def _find_replaced_segment(order: ParsedOrder, parsed_text: ParsedText) -> Segment | None:
    """Return the first segment of the earlier order in `parsed_text` for the same group that `order` appears to
    correct, or None.
    """
    earlier_orders = parsed_text.orders[: parsed_text.orders.index(order)]
    if not (earlier_orders and order.unique_match):
        return None
    intervening_reasons = [
        reason
        for segment, reason in parsed_text.ambiguities
        if earlier_orders[-1].text_position < segment.text_position < order.text_position
    ]
    if REASON_CORRECTION not in (order.ambiguity, *intervening_reasons):
        return None
    pattern = order.unique_match.pattern
    same_source_segments = [
        earlier.segments[0]
        for earlier in earlier_orders
        if earlier.unique_match and earlier.unique_match.pattern.source == pattern.source
    ]
    return same_source_segments[-1] if same_source_segments and (pattern.source or pattern.question) else None


def _build_corrected_order(segment: Segment, parsed_text: ParsedText, matcher: Matcher) -> ResolvedOrder | None:
    """Return the previous order in `parsed_text` with the one value that `segment` changes (`Make it 5`, `I meant
    Gades`), or None.

    `matcher` matches the order again if its destination changes.
    """
    earlier_orders = [order for order in parsed_text.orders if order.text_position < segment.text_position]
    if not (earlier_orders and (match := earlier_orders[-1].unique_match)) or not any(
        reason == REASON_CORRECTION and earlier_orders[-1].text_position < other.text_position <= segment.text_position
        for other, reason in parsed_text.ambiguities
    ):
        return None
    affirmed_tokens = takewhile(lambda token: token.word != "not", segment.tokens)
    value_tokens = [token for token in affirmed_tokens if token.is_entity or token.number is not None]
    if len(value_tokens) != 1:
        return None
    if value_tokens[0].number is not None:
        matches = [replace(match, amount=Amount(value_tokens[0].number))] if match.pattern.option.amount else []
    else:
        original_tokens = build_clause(earlier_orders[-1].segments).tokens
        corrected_tokens = [
            value_tokens[0] if match.pattern.option.to in token.names else token for token in original_tokens
        ]
        matches = (
            matcher.find_matches(Clause(corrected_tokens), MatchContext(match.pattern.source))
            if corrected_tokens != original_tokens
            else []
        )
    if (
        len(matches) != 1
        or (match.pattern.option.amount and matches[0].amount == Amount())
        or segment.clause.has_tag("vague", "hedge", "another")
    ):
        return None
    number = matches[0].amount.number or _compute_amount(match, parsed_text)
    return ResolvedOrder(
        [segment],
        [_create_interpretation(matches[0], Selection(matches[0].pattern.option, number))],
        REASON_CORRECTION,
        earlier_orders[-1].segments[0],
    )
