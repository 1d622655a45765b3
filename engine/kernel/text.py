"""Text helpers: slugs, capitalization, lists, plurals and spelling suggestions."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_SEPARATOR_PATTERN = re.compile(r"[\s_\-\u2010-\u2014]+")
_JOINER_PATTERN = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
"""The unprintable characters that are part of an emoji or a word: joiners, and the tags of regional flags."""
_PLURAL_PATTERN = re.compile(r"(?<![suiao])s$")
"""The ending of a regular plural. It excludes singulars such as `Crassus`, `Isis`, `Pallas` and `chaos`."""
_PLURAL_NAME_PATTERN = re.compile(
    r"(?i)the\b.*(?<![suiao'’])s|(?:.*[ -])?(?:"
    r"\w*(?:elves|wolves|dwarves|thieves|ians|(?<!a)ites|oids|halflings|lords|guards|(?:s|th|se|rd|st)men)"
    r"|(?:or[ck]|dwarf|goblin|ogre|troll|giant|gnome|dragon|human|demon|daemon|vampire|zombie|necron|tyranid|seleucid|sassanid|marine|angel|knight"
    r"|king|count|son|sister|brother|raider|reaver|reiver|ranger|rider|hunter|warrior|crusader|cultist|rebel|royalist"
    r"|loyalist|pirate|bandit|tribe|clan|legion|force|state|nation|realm|kingdom|roman|greek|gaul|celt|saxon|norman"
    r"|briton|scot|pict|dane|viking|hun|goth|vandal|mongol|turk|ottoman|arab|moor|aztec|zulu|spartan|theban|trojan"
    r"|german|american|soviet|byzantine|red|blue)s|allies|mercenaries|men)"
)
"""A name that is certainly plural. A final `s` alone is no evidence: `James` and `Ann Jones` are singular."""
_IRREGULAR_PLURAL_VERBS = {"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go"}
_MIN_SIMILARITY_PERCENT = 60
_MAX_QUOTE_CHARS = 60


@lru_cache(maxsize=4096)
def slugify(text: str) -> str:
    """Return `text` as an id: `Nile Delta` becomes `nile-delta`, and `Sea / Caesar` becomes `sea/caesar`."""
    parts = unicodedata.normalize("NFC", text).lower().split("/")
    return "/".join(_SEPARATOR_PATTERN.sub("-", part.strip().strip("“”‘’\u200b")) for part in parts)


def format_title(slug: str) -> str:
    """Return `slug` in title case: `nile-delta` becomes `Nile Delta`."""
    return " ".join(word[:1].upper() + word[1:] for word in slug.split("-"))


def capitalize_first_letter(text: str) -> str:
    """Return `text` with its first letter in upper case, since a sentence may start with a name like `the Gauls`."""
    return text[:1].upper() + text[1:]


def join_with_conjunction(items: Iterable[object], conjunction: str = "and") -> str:
    """Return `items` joined with commas, and with `conjunction` before the last item: `a, b and c`. Return an empty
    string if there are none.
    """
    *leading_items, last_item = [str(item) for item in items] or [""]
    return f"{', '.join(leading_items)} {conjunction} {last_item}" if leading_items else last_item


def format_count(number: int, noun: str, plural: str = "") -> str:
    """Return `number` followed by `noun`, or by `plural` unless `number` is 1 or -1: `1 point`, `3 points`. `plural`
    defaults to `noun` plus `s`.
    """
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def _remove_s_suffix(word: str) -> str:
    return re.sub(r"(?:(?<=ss)|(?<=[cs]h)|(?<=x))es$|s$", "", re.sub(r"(?<=..)ies$", "y", word))


def format_quantity(number: int, unit: str) -> str:
    """Return `number` followed by `unit`, a mass noun or a plural: `1 gold`, `1 conquest`, `2 conquests`."""
    if abs(number) == 1 and _PLURAL_PATTERN.search(unit):
        unit = _remove_s_suffix(unit)
    return f"{number} {unit}"


def format_possessive(name: str, apostrophe: str = "’") -> str:
    """Return the possessive of `name`, written with `apostrophe`: `Ann's`, `Crassus's`, `Elves'`."""
    return f"{name}{apostrophe}" if _PLURAL_PATTERN.search(name) else f"{name}{apostrophe}s"


def conjugate_verb(subject: str, verb: str) -> str:
    """Return `verb`, a third-person singular, in agreement with the name `subject`: `Ann is`, `Dwarves are`.

    `subject` is plural if its words before any `of` are `the` and a regular plural, or end in a known plural.
    """
    if not _PLURAL_NAME_PATTERN.fullmatch(subject.partition(" of ")[0]):
        return verb
    return _IRREGULAR_PLURAL_VERBS.get(verb) or _remove_s_suffix(verb)


def replace_control_characters(text: str) -> str:
    """Return `text` with a space for each unprintable character, except those that join an emoji or a word."""
    return "".join(char if char.isprintable() or _JOINER_PATTERN.match(char) else " " for char in text)


def quote_value(value: object) -> str:
    """Return the user-supplied `value` formatted for a message: quoted, on one line, and truncated to
    `_MAX_QUOTE_CHARS`.

    Return `a list` for a list, and `a set of keys` for a dict.
    """
    if isinstance(value, dict | list):
        return "a list" if isinstance(value, list) else "a set of keys"
    text = replace_control_characters(str(value)[: _MAX_QUOTE_CHARS + 1])
    return f'"{text[:_MAX_QUOTE_CHARS]}…"' if len(text) > _MAX_QUOTE_CHARS else f'"{text}"'


def find_closest_match(word: str, candidates: Iterable[str]) -> str | None:
    """Return the item of `candidates` that is most similar to `word`, or None if none reaches
    `_MIN_SIMILARITY_PERCENT`.
    """
    from rapidfuzz import fuzz, process  # Imported lazily: only error messages need it.

    match = process.extractOne(
        word[:_MAX_QUOTE_CHARS], list(candidates), scorer=fuzz.ratio, score_cutoff=_MIN_SIMILARITY_PERCENT
    )
    return match[0] if match else None


def format_suggestion(word: str, candidates: Iterable[str]) -> str:
    """Return ` Did you mean X?` for the item of `candidates` closest to `word`, or an empty string if none is close."""
    match = find_closest_match(word, candidates)
    return f" Did you mean {match}?" if match else ""
