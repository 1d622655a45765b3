"""Removal of the forms' blocks from a message, so that neither a block nor its summary is parsed as prose."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from engine.kernel.problems import Problem
from journal.inbox.form_block import FormBlock, iter_form_blocks, replace_blocks
from journal.inbox.submission import Submission, TextPart
from journal.mail.incoming.extractor import ExtractedContent, extract_orders
from journal.mail.mime.quotes import classify_lines
from journal.mail.mime.source_line import SourceLine
from journal.mail.parser.player_parser import PlayerParser
from journal.storage.deadlines import AnyReplay

_DAMAGED_MESSAGE = (
    "The form's code was cut short or changed. Copy it from the form again, and send all of it, down to its END line."
)
_EDITED_MESSAGE = (
    "The lines above the form's code have been changed, and no longer match it. Make the change on the form instead."
)
_EXTRA_ORDERS_MESSAGE = "This mail may have more orders beside the form's. Put them all on the form, and send that."
_QUOTED_MESSAGE = "The form's text is quoted, so it may come from an older mail."
_CONFLICTING_BLOCKS_MESSAGE = "This mail has the form's text more than once, with different orders. Send only one."


@dataclass
class UnpackedMessage:
    text_parts: list[TextPart] = field(default_factory=list)
    """The message's parts with the same line numbers. A result's block is replaced by its line, and others removed."""
    sheet: TextPart | None = None
    """The content of the order form's block."""
    problems: list[Problem] = field(default_factory=list)
    quoted_lines: list[SourceLine] = field(default_factory=list)
    """The first line of each block that is inside a quotation."""


def extract_message_content(
    message: Submission,
    parser: PlayerParser,
    yaml_keys: Collection[str],
    battle_lines: Collection[SourceLine] = (),
) -> ExtractedContent:
    """Return the orders in `message`, as `extract_orders` does, but from the order form's block if it has one. Other
    orders outside that block are a parse problem, as is an invalid block.

    `parser`, `yaml_keys` and `battle_lines` are passed to `extract_orders`.
    """
    unpacked = unpack_forms(message.parts, parser.replay)
    content = extract_orders(replace(message, parts=unpacked.text_parts), parser, yaml_keys, battle_lines)
    if unpacked.sheet:
        if content.has_game_content or _has_correction(content.chat_lines, parser):
            unpacked.problems.append(SourceLine(message.file, 1, "").create_problem(_EXTRA_ORDERS_MESSAGE))
        sheet_content = extract_orders(replace(message, parts=[unpacked.sheet]), parser, yaml_keys)
        content = replace(sheet_content, chat_lines=content.chat_lines, unclear_lines=content.unclear_lines)
    content.parse_problems += unpacked.problems
    content.quoted_orders += unpacked.quoted_lines
    return content


def _has_correction(lines: Iterable[SourceLine], parser: PlayerParser) -> bool:
    """Return whether `parser` finds a word such as "scrap" or "instead" in `lines`, which may refer to the form's
    orders.
    """
    tokens = (token for line in lines for token in parser.tokenizer.tokenize_text(line.text))
    return any(token.has_tag("undo", "amend") and not token.has_tag("courtesy") for token in tokens)


def unpack_forms(parts: Iterable[TextPart], replay: AnyReplay) -> UnpackedMessage:
    """Return `parts` split into the forms' content and the remaining text. `replay` gives the campaign and turn."""
    unpacked = UnpackedMessage()
    for part in parts:
        blocks = [] if part.is_sheet else list(iter_form_blocks(part.text))
        unpacked.text_parts.append(_unpack_part(part, blocks, replay, unpacked) if blocks else part)
    return unpacked


def _unpack_part(part: TextPart, blocks: list[FormBlock], replay: AnyReplay, unpacked: UnpackedMessage) -> TextPart:
    """Validate `blocks` against `replay`, add their order sheet, problems and quoted lines to `unpacked`, and return
    `part` without them.

    A valid result block is replaced by its result line. The returned text is empty if an unquoted block's summary is
    not intact.
    """
    masked_lines = replace_blocks(part.text, dict.fromkeys(blocks, "Form")).split("\n")
    origins = classify_lines(masked_lines)
    is_only_block = sum(any(map(str.isalnum, line)) for line in masked_lines) == 1  # Some clients quote pasted text.
    replacements, has_unknown_summary = dict.fromkeys(blocks, ""), False
    line_index = offset = 0
    for block in blocks:
        line_index, offset = line_index + part.text.count("\n", offset, block.start), block.start
        line = SourceLine(part.file, line_index + 1, part.text[block.start : block.end].partition("\n")[0])
        if origins[line_index] == "quoted" and not is_only_block:
            unpacked.quoted_lines.append(line)
            continue
        has_unknown_summary |= not block.is_summary_intact
        error_message = _find_block_error(block, replay)
        if not error_message and origins[line_index] in ("quoted", "unsure"):
            error_message = _QUOTED_MESSAGE
        if block.payload and block.payload.kind == "orders" and block.payload.campaign_id == replay.campaign.id:
            if unpacked.sheet and unpacked.sheet.text != block.payload.content:
                error_message = _CONFLICTING_BLOCKS_MESSAGE
            unpacked.sheet = TextPart(f"{part.file} (form)", block.payload.content, is_sheet=True)
        elif block.payload and not error_message:
            replacements[block] = block.payload.content
        if error_message:
            unpacked.problems.append(line.create_problem(error_message))
    return replace(part, text="" if has_unknown_summary else replace_blocks(part.text, replacements))


def _find_block_error(block: FormBlock, replay: AnyReplay) -> str | None:
    """Return why `block` cannot be entered in `replay`, or None. An order sheet's player and turn are checked later,
    from its comment.
    """
    turn_number = len(replay.complete_turns) + 1
    if not block.payload:
        return _DAMAGED_MESSAGE
    if block.payload.campaign_id != replay.campaign.id:
        return "This was written on the form of another campaign."
    if block.payload.kind == "result" and block.payload.turn_number != turn_number:
        return f"This result was written for turn {block.payload.turn_number}, and it is now turn {turn_number}."
    return None if block.is_summary_intact else _EDITED_MESSAGE
