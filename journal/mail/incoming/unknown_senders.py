"""Detection of orders in messages that are from no player."""

from dataclasses import replace

from journal.inbox.form_block import iter_form_blocks
from journal.inbox.submission import Submission
from journal.mail.incoming.extractor import extract_orders
from journal.mail.incoming.interpreter import get_yaml_keys
from journal.mail.parser.player_parser import PlayerParser
from journal.mail.parser.tokenizer import split_normalized_tokens
from journal.seals import armor

_MAX_PARSED_LINES = 20


class OrderDetector:
    """A fast detector of orders in arbitrary mail. Of a prose message, it parses only the first few lines that contain
    a game name or YAML key.
    """

    def __init__(self, parser: PlayerParser) -> None:
        self.parser, self.yaml_keys = parser, get_yaml_keys(parser.replay)
        kinds = parser.replay.position.names.kinds
        names = {name for kind, table in kinds.items() if kind not in ("player", "side") for name in table.values()}
        self._name_tokens = {name_tokens[-1] for name in names if (name_tokens := split_normalized_tokens(name))}

    def contains_orders(self, message: Submission) -> bool:
        if any(any(iter_form_blocks(part.text)) for part in message.parts):
            return True
        if any(part.is_sheet or any(armor.iter_armored_blocks(part.text)) for part in message.parts):
            content = extract_orders(message, self.parser, self.yaml_keys)
            return bool(content.seals or content.yaml_lines)
        parts = [replace(part, text=self._filter_relevant_lines(part.text)) for part in message.parts]
        content = extract_orders(replace(message, parts=parts), self.parser, self.yaml_keys)
        name_counts = (
            sum(token.is_entity for token in self.parser.tokenizer.tokenize_text(line.text))
            for line in content.unclear_lines
        )
        orders = [sentence for sentence in content.sentences if " " in sentence.line.text]
        return bool(content.yaml_lines or orders) or any(count > 1 for count in name_counts)

    def _filter_relevant_lines(self, text: str) -> str:
        lines = [line for line in text.split("\n")[:500] if self._is_relevant_line(line)]
        return "\n".join(lines[:_MAX_PARSED_LINES])

    def _is_relevant_line(self, line: str) -> bool:
        key = line.strip().partition(":")[0].lower()
        return key in self.yaml_keys or not self._name_tokens.isdisjoint(split_normalized_tokens(line[:1000]))
