"""Classification of a whole message as a confirmation, an addition to earlier orders, or chat."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from journal.mail.parser.clauses import Clause
from journal.mail.parser.matcher import Matcher
from journal.mail.parser.segmentation import build_clause
from journal.mail.parser.text_parser import ParsedText
from journal.mail.parser.tokenizer import Token

type ConfirmationAnswer = Literal["yes", "no", "add", "replace"]

_NO_CHANGE_PHRASES = ("no change", "unchanged", "stand", "as they are", "as you were", "nothing else", "nothing more")
_NEUTRAL_TAGS = (
    "filler",
    "courtesy",
    "intent",
    "is",
    "i",
    "me",
    "definite",
    "pointer",
    "to",
    "afresh",
    "game",
    "player",
)


@dataclass(frozen=True)
class MessageIntent:
    answer: ConfirmationAnswer | None = None
    """The confirmation answer, if the message contains nothing else."""
    may_add: bool = False
    """Whether the orders may be meant to add to earlier ones, as after `Also`."""
    mentions_earlier_orders: bool = False
    """Whether the message explicitly says that earlier orders still apply."""
    is_clearly_chat: bool = True
    """Whether the message needs no reply if no order is found in it."""


def detect_intent(parsed_text: ParsedText, matcher: Matcher) -> MessageIntent:
    sentences, instructions = [build_clause(sentence) for sentence in parsed_text.sentences], parsed_text.instructions
    first_order_position = min((instruction.segments[-1].text_position for instruction in instructions), default=(0, 0))
    on_topic_sentences = [sentence for sentence in sentences if not sentence.has_tag("life")]
    opening = Clause(
        token
        for sentence in parsed_text.sentences
        for segment in sentence
        if segment.text_position <= first_order_position and not segment.clause.has_tag("life")
        for token in segment.tokens
    )
    starts_over = any(
        sentence.has_tag("afresh") and not sentence.has_tag("earlier", "also", "not") for sentence in on_topic_sentences
    )
    mentions_earlier_orders = any(
        sentence.has_tag("earlier") and (sentence.has_tag("game", "pointer") or sentence.tokens[0] in opening.tokens)
        for sentence in on_topic_sentences
    )
    is_addition = (
        bool(instructions and sentences[first_order_position[0] - 1].words[0] in ("and", "plus"))
        or opening.has_tag("also", "undo", "another")
        or Clause(opening.list_tokens_without_tags("courtesy")).has_tag("amend")
        or (not parsed_text.orders and opening.has_prefix(*_NO_CHANGE_PHRASES))
    )
    return MessageIntent(
        answer=None if instructions else _parse_confirmation(sentences),
        may_add=mentions_earlier_orders or (is_addition and not starts_over),
        mentions_earlier_orders=mentions_earlier_orders,
        is_clearly_chat=all(_is_clearly_chat(sentence, matcher) for sentence in sentences),
    )


def _parse_confirmation(sentences: Sequence[Clause]) -> ConfirmationAnswer | None:
    """Return the confirmation answer that makes up the first of `sentences` after any greeting. Return None if there is
    none, if that sentence is a question or has other content, or if a later sentence qualifies it.
    """
    for index, sentence in enumerate(sentences):
        word_tokens = sentence.list_tokens_without_tags("sender")
        if not (answers := {answer for token in word_tokens if (answer := _parse_answer_token(token))}):
            if (sentence.has_tag("courtesy") and len(word_tokens) < 4) or not word_tokens:
                continue
            return None
        has_unexpected_word = not all(
            _parse_answer_token(token)
            or (token.is_unknown and token.is_capitalized)
            or token.word in ("and", "enter", "sheet", "reading", "was", "mine", "from", "sent")
            for token in sentence.list_tokens_without_tags(*_NEUTRAL_TAGS)
        )
        is_hedged = any(
            later.has_tag("undo", "unless", "draft", "but", "hedge")
            or later.entities
            or later.numbers
            or later.has_word("but", "no")
            or Clause(later.list_tokens_without_tags("courtesy")).has_tag("amend")
            for later in sentences[index + 1 :]
            if later.has_tag("game") or not later.has_tag("life")
        )
        if answers & {"add", "replace"} and not sentence.has_word("not"):
            answers -= {"yes", "no"}
        is_plain = len(answers) == 1 and not (has_unexpected_word or is_hedged or sentence.ends_with("?"))
        return answers.pop() if is_plain else None
    return None


def _parse_answer_token(token: Token) -> ConfirmationAnswer | None:
    if token.word.startswith(("add", "in addition")):
        return "add"
    if token.word.startswith("replac"):
        return "replace"
    return "yes" if token.has_tag("yes") else "no" if token.has_tag("not") else None


def _is_clearly_chat(sentence: Clause, matcher: Matcher) -> bool:
    """Return whether `sentence` is evidently off-topic, given the order verbs of `matcher`: `Lovely map, thanks` is,
    and `Unleash hell` is not.
    """
    word_tokens = sentence.list_tokens_without_tags("sender")
    verbs = [token for token in word_tokens if matcher.is_verb(token)]
    if (sentence.entities and (sentence.actions or sentence.numbers)) or any(
        "stay" not in word_token.actions for word_token in verbs
    ):
        return False
    if sentence.other_players and sentence.senses & matcher.verbs:
        return False
    if sentence.has_tag("idle", "same") or (sentence.has_tag("intent", "unsettled") and (verbs or sentence.entities)):
        return False
    if sentence.has_tag("troops", "army", "game") and (sentence.has_tag("intent") or sentence.ends_with("?")):
        return False
    if sentence.has_tag("life", "past"):
        return True
    is_signature = (
        len(word_tokens) < 4
        and all(word_token.is_unknown and word_token.is_capitalized for word_token in word_tokens)
        and not sentence.ends_with("!")
    )
    return is_signature or (sentence.has_tag("courtesy") and not (sentence.has_tag("not") or sentence.ends_with("?")))
