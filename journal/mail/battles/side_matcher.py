"""Matching of a battle's two sides in a sentence, by any name that a player might use for them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import fuzz

from journal.mail.battles.battle_context import BattleContext

_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_DIGITS_BY_WORD = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split())} | dict.fromkeys(
    ("nil", "none", "nothing"), "0"
)
_FILLER_WORD_PATTERN = re.compile(
    r"\b(the|just|only|also|finally|eventually|narrowly|soundly|easily|well|truly|utterly|completely|duly|sadly|even"
    r"|then|both|have|has|had|own|poor|whole|very|totally|badly|heavily|comfortably|decisively|promptly|really) "
)


@lru_cache(maxsize=2000)
def normalize_text(text: str) -> str:
    """Return `text` in lowercase with the number words up to sixteen as digits, whitespace collapsed, and without
    accents, quotation marks, apostrophes or filler words.
    """
    normalized_text = unicodedata.normalize("NFKD", re.sub("[–—−]", "-", text)).casefold()
    normalized_text = re.sub(r"\bwe['’]ll\b", "we will", re.sub(r"['’](ve|d|m|re)\b", "", normalized_text))
    normalized_text = "".join(
        char for char in normalized_text if not unicodedata.combining(char) and char not in "'’\"“”*_@#"
    )
    normalized_text = re.sub(r"[a-z]+", lambda match: _DIGITS_BY_WORD.get(match[0], match[0]), normalized_text)
    return _FILLER_WORD_PATTERN.sub(
        "", " ".join(re.sub(r"(?<=[a-z])-(?=[a-z])", " ", normalized_text).split()) + " "
    ).strip()


def contains_any_name(text: str, names: Iterable[str]) -> bool:
    return "@0" in replace_names_with_markers(normalize_text(text), dict.fromkeys(names, 0))


@lru_cache(maxsize=200)
def get_side_aliases(context: BattleContext, side: str) -> set[str]:
    """Return the normalized names of `side` in `context`, its commander, army and partners, except those shared with
    the opposing side. The id of `side` is always included.
    """

    def collect_aliases(side: str) -> set[str]:
        force, player = context.battle.sheet.get_force(side), context.players_by_side[side]
        aliases = {side, context.names.get_display_name(side, "side"), force.army, *force.army.split()[-1:]}
        aliases |= {player, context.names.get_display_name(player, "player")} if player else set()
        aliases |= {context.names.get_display_name(partner.side, "side") for partner in force.partners}
        aliases |= {re.sub("ans$", ending, alias) for alias in aliases for ending in ("a", "e")}  # Numidia, Rome
        return {normalize_text(name) for alias in aliases for name in (alias, alias.partition(" ")[0]) if name} - {""}

    return (collect_aliases(side) - collect_aliases(context.get_opposing_side(side))) | {normalize_text(side)}


def replace_names_with_markers(text: str, names: dict[str, int]) -> str:
    """Return the normalized `text` with each key of `names` replaced by `@` and its value. Inflections and typos in
    long names also match.
    """
    for name in sorted(names, key=len, reverse=True):
        normalized_name = normalize_text(name)
        if normalized_name[:3] not in text:
            continue
        stem_regex = re.escape(normalized_name.removesuffix("s") if len(normalized_name) > 4 else normalized_name)
        text = re.sub(rf"(?<![\w@]){re.escape(normalized_name)}s\b", f"@{names[name]}s", text)
        text = re.sub(rf"(?<![\w@]){stem_regex}s?\b", f"@{names[name]}", text)

    spellings = {normalize_text(name): index for name, index in names.items() if len(name) > 4}

    def replace_fuzzy_match(match: re.Match[str]) -> str:
        side_indexes = {index for name, index in spellings.items() if fuzz.ratio(match[0], name) >= 85}
        return f"@{side_indexes.pop()}" if len(side_indexes) == 1 else match[0]

    return re.sub(r"\b[a-z]{6,}\b", replace_fuzzy_match, text)
