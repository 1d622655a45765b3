"""The sections of a player's report that describe the turn in progress."""

from typing import Any

from engine.kernel.battles import Battle
from engine.kernel.replay import Replay
from engine.kernel.text import capitalize_first_letter
from engine.kernel.visibility import ReportSection
from journal.storage.answer_stubs import format_battle_sheet


def list_current_turn_sections(replay: Replay[Any, Any], player: str) -> list[ReportSection]:
    """Return a section with the legal, unsealed orders that `player` has sent for the current turn of `replay`, if
    there are any, and one with the sheet of each unfought battle of theirs.
    """
    if not (turn := replay.current):
        return []
    order_sheet = turn.order_sheets.get(player)
    is_legal = order_sheet and not order_sheet.problems
    order_lines = replay.rules.describe(turn.before, player, order_sheet.orders) if order_sheet and is_legal else ()
    sections = [ReportSection("sent", "The orders that you have sent", [line.text for line in order_lines])]
    for battle in turn.waiting.values():
        if isinstance(battle, Battle) and player in battle.sheet.players:
            sheet_lines = [line.removeprefix("  ") for line in format_battle_sheet(battle, turn.after.names)]
            sections.append(ReportSection("battle-sheet", capitalize_first_letter(battle.text), sheet_lines))
    return [section for section in sections if section.lines]
