"""The result form's one-line format: `Result at Numidia: Ann beat Numidians. Ann: lost 2. Numidians: ...`."""

import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from engine.kernel.battles import build_battle_key
from engine.kernel.name_registry import NameRegistry
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.text import join_with_conjunction, quote_value
from journal.mail.battles.battle_context import ROLES, BattleContext, BattleResult, get_lineup, list_side_entries

RESULT_PREFIX_PATTERN = re.compile(r"^\W{0,3}Result at [^:\n]{1,80}:", re.IGNORECASE | re.MULTILINE)

_HEADER_KEYS = ("at", "rematch", "report", "others", "partners", *ROLES)
_LIST_SEPARATOR_REGEX = r"(?:\s*,\s*(?:and\s+)?|\s+and\s+)"


class LineHeader(NamedTuple):
    """The first sentence of a result line, such as `Result at Ford: Ann (with Dee) beat Bob and Cyd.`"""

    place: str | None
    """The id of the place, or None if the line names none on the map."""
    is_rematch: bool
    is_draw: bool
    lineup: dict[str, list[str]]
    """The sides, winner first, with the partners that the line names."""
    end: int


def format_result_line(context: BattleContext, result: BattleResult) -> str:
    def get_name(side: str) -> str:
        return context.names.get_display_name(side, "side")

    winner, *losers = (
        get_name(side) + f" (with {join_with_conjunction(map(get_name, partners))})" * bool(partners)
        for side, partners in get_lineup(result).items()
    )
    verb = "drew with" if context.validate_result(result).is_draw else "beat"
    entries = [entry for side in list_side_entries(result) for entry in (side, *side.get("partners", ()))]
    parts = [*((get_name(entry["side"]), _format_items(entry)) for entry in entries), ("Also", _format_items(result))]
    details = "".join(f" {name}: {items}." for name, items in parts if items)
    place = context.place_name + " (rematch)" * context.battle.sheet.rematch
    return f"Result at {place}: {winner} {verb} {join_with_conjunction(losers)}.{details}"


def parse_line_header(text: str, names: NameRegistry, sides: Collection[str]) -> LineHeader | None:
    """Return the parsed header at the start of `text`, or None if there is none or it names a side that is not in
    `sides`. `names` resolves the names of sides and places.
    """
    regexes = {side: _build_name_regex(side, names.get_display_name(side, "side")) for side in sides}
    name = rf"(?:{'|'.join(sorted(regexes.values(), key=len, reverse=True))})(?!\w)"
    side = rf"{name}(?:\s*[(]with\s+{name}(?:{_LIST_SEPARATOR_REGEX}{name})*[)])?"
    match = re.match(
        rf"(?i)\W*Result\s+at\s+(?P<place>[^:]{{1,80}}?)\s*(?P<rematch>[(]rematch[)])?:\s*(?P<winner>{side})\s+"
        rf"(?P<verb>beat|drew\s+with)\s+(?P<losers>{side}(?:{_LIST_SEPARATOR_REGEX}{side})*)(\.|$)",
        text,
    )
    if not match:
        return None

    def find_side(side_name: str) -> str:
        matching_sides = [side for side, regex in regexes.items() if re.fullmatch(f"(?i){regex}", side_name)]
        return side_name if side_name in matching_sides else matching_sides[0]

    lineup = {}
    for side_text in (match["winner"], *re.findall(f"(?i){side}", match["losers"])):
        leader, *partners = map(find_side, re.findall(rf"(?i)(?<!\w){name}", side_text))
        lineup[leader] = partners
    places = (
        place
        for place in names.kinds["place"]
        if re.fullmatch(f"(?i){_build_name_regex(place, names.get_display_name(place, 'place'))}", match["place"])
    )
    return LineHeader(next(places, None), bool(match["rematch"]), match["verb"].lower() != "beat", lineup, match.end())


def parse_result_line(context: BattleContext, text: str) -> tuple[BattleResult, int] | None:
    """Return the result at the start of `text` and its end offset, or None if it is not for the battle in `context`.

    Raise `IllegalAnswerError` if it has an unknown item, or reports a draw that is not one.
    """
    sheet, names = context.battle.sheet, context.names
    header = parse_line_header(text, names, [force.side for force in sheet.participants])
    if not (header and header.place) or build_battle_key(header.place, header.lineup, header.is_rematch) != sheet.key:
        return None
    entries: dict[str, dict[str, Any]] = {force.side: {"side": force.side} for force in sheet.participants}
    winner, loser, *others = (entries[side] for side in header.lineup)
    result = context.battle.report_header | {"winner": winner, "loser": loser} | ({"others": others} if others else {})
    targets: list[tuple[str, dict[str, Any], Collection[str]]] = [
        (
            _build_name_regex(side, names.get_display_name(side, "side")),
            entry,
            [*context.side_keys, *context.battle.fields(sheet.get_force(side), False)],
        )
        for side, entry in entries.items()
    ]
    targets.append(("Also", result, [key for key in context.report_keys if key not in _HEADER_KEYS]))
    end = _parse_details(text, header.end, targets)
    for side, named_partners in header.lineup.items():
        detailed_partners = [force.side for force in sheet.get_force(side).partners if len(entries[force.side]) > 1]
        if partners := dict.fromkeys((*named_partners, *detailed_partners)):
            entries[side]["partners"] = [entries[partner] for partner in partners]
    if header.is_draw and "result" not in result and not _is_drawn_result(context, result):
        if "draw" in context.battle.grades:
            return result | {"result": "draw"}, end
        raise IllegalAnswerError("The line says that it was drawn. This battle needs a winner, or `Also: result draw.`")
    return result, end


def _is_drawn_result(context: BattleContext, result: BattleResult) -> bool:
    """Return whether `result` is a legal draw for the battle in `context`. A result can be a draw because of its margin
    alone.
    """
    return context.is_legal_result(result) and context.validate_result(result).is_draw


def _parse_details(text: str, end: int, targets: list[tuple[str, dict[str, Any], Collection[str]]]) -> int:
    for index, (name, entry, keys) in enumerate(targets):
        if section_match := re.compile(rf"(?i)\s*{name}\s*:([^.]*)(\.|$)").match(text, end):
            entry.update(
                _parse_item(" ".join(item_text.split()), keys)
                for item_text in section_match[1].split(",")
                if item_text.strip()
            )
            return _parse_details(text, section_match.end(), targets[:index] + targets[index + 1 :])
    return end


def _parse_item(item_text: str, keys: Collection[str]) -> tuple[str, Any]:
    item_text = re.sub(
        r"^([0-9]+) (?i:(point)s?|(lost|fled))$", lambda match: f"{match[3] or 'points'} {match[1]}", item_text
    )
    for key in sorted(keys, key=len, reverse=True):
        # A unit's id can end in a number, which must not be taken from another unit's kill count.
        value_regex = " (.+)" if key.startswith("kills_by_unit_") else "(?: (.+))?"
        if match := re.fullmatch(rf"(?i){re.sub('[-_]', '[-_ ]', key)}{value_regex}", item_text):
            value = match[1] or ""
            return key, int(value) if re.fullmatch(r"[0-9]{1,6}", value) else value.replace(" + ", ", ") or True
    allowed_keys = join_with_conjunction([key.replace("_", " ") for key in keys] or ["nothing"], "or")
    raise IllegalAnswerError(
        f"{quote_value(item_text)} has no place in this battle's result. That part can say {allowed_keys}."
    )


def _format_items(entry: Mapping[str, Any]) -> str:
    details = {key: value for key, value in entry.items() if key not in (*_HEADER_KEYS, "side")}
    return ", ".join(
        key.replace("_", " ") + ("" if value is True else f" {_format_value(value)}")
        for key, value in details.items()
        if value is not None and value is not False
    )


def _format_value(value: Any) -> str:
    if isinstance(value, Mapping):
        return " + ".join(f"{number} {kind}" for kind, number in value.items())
    return str(value).replace(", ", " + ")


def _build_name_regex(*names: str) -> str:
    alternatives = (r"\s+".join(map(re.escape, name.split())) for name in names)
    return rf"(?:the\s+)?(?:{'|'.join(alternatives)})"
