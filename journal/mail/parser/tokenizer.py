"""Tokenization of text into names (with fuzzy matching), numbers and tagged words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from importlib.resources import files

from rapidfuzz import process
from rapidfuzz.distance import OSA
from ruamel.yaml import YAML

from engine.kernel.name_registry import NameRegistry

type WordKey = tuple[str, ...]

_TOKEN_PATTERN = re.compile(
    r"(?P<life>\S{1,80}@\S+|(?:https?://|www\.)\S+|\d{1,2}[:.]\d\d(?!\d)(?: ?[ap]m)?"
    r"|\d+ ?(?:[ap]m|mm|st|nd|rd|th)\b|[£$€]\d+|\d+/\d+/\d+|\d{4,}|\d+ ?(?:BC|AD)\b"
    r"|(?:\d+ )?[A-Z][a-z]+ (?:Road|Street|Lane|Avenue|Drive)(?=,|\n|$)|(?:fails|works) on a \d(?: or \d)?\b)"
    r"|(?P<idle>(?i:(?<![^\n])(?:moves?|movement|orders): *(?:nil|none)(?=\.?$|\.?\n)))"
    r"|(?P<filler>(?i:(?<![^\n])[a-z]+(?: [a-z]+)?: *(?:nil|none|n/a)(?=\.?$|\.?\n)))"
    r"|(?P<vague>\d+(?:[.,/–-]\d+)+|(?<![^\s(])[-−]\d+|\d+ ?%|~\d+)"
    r"|(?P<draft>\[ ?\]|[☐❌✗✘🚫])"
    r"|(?P<undo>~~)|(?P<yes>👍)|(?P<amount>\{n\})|(?P<to>[-=–—]*>+|[→⇒➡➔➜⟶])|(?P<from><[-=]+|←)"
    r"|[&+]|\d+|[^\W\d_]+(?:['’][^\W\d_]+)*"
    r"|(?P<stop>[.!?;]+|…)|(?P<pause>[,:()\[\]/|\n–—😀-🙏]|(?<!\w)-+|-+(?!\w))"
)
_CONTRACTIONS = {"ll": "will", "re": "are", "m": "am", "ve": "have", "d": "would"}
_MISSING_APOSTROPHE_PATTERN = re.compile(r"^(that|what|there)(s)$|^(they|you)(re|ll|ve)$")
_NEGATIVE_CONTRACTION_PATTERN = re.compile(
    r"(do|does|did|wo|ca|sha|is|are|was|were|would|could|should|have|has|had|must|ai|dare|need|ought|might)n'?t"
)
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_ROMAN_NUMERALS = {
    numeral: number
    for number, numeral in enumerate(("II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"), 2)
}
_NUMBERS_BY_WORD = {word: number for number, word in enumerate(_NUMBER_WORDS.split())} | {
    "twenty": 20,
    "dozen": 12,
    "pair": 2,
}
_EXACT_SYNONYMS = {word: str(number) for word, number in _NUMBERS_BY_WORD.items()}
_EXACT_SYNONYMS |= {"into": "to", "pts": "points", "point": "points"}
_SEASONS = ("spring", "summer", "autumn", "winter")
_DATE_WORDS = ("year", "season", "round", "ad", *_SEASONS)
_MAX_ENTRY_WORDS = 5


@dataclass(frozen=True)
class Token:
    word: str
    start: int
    end: int
    tags: frozenset[str] = frozenset()
    """The names of the english.yaml lists that contain the word, except for `acts`, and the tags that the tokenizer
    adds, such as `player`, `sender`, `unsure` and `misspelt`.
    """
    actions: frozenset[str] = frozenset()
    names: Mapping[str, int] = field(default_factory=dict)
    """The cost of each id that the token may denote: 0 for the name itself, and 1 for an alias."""
    number: int | None = None
    is_capitalized: bool = False

    def has_tag(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    @property
    def is_unknown(self) -> bool:
        return not (self.tags or self.actions or self.names or self.number is not None)

    @property
    def is_entity(self) -> bool:
        """Whether the token unambiguously names something on the map or in an army."""
        return bool(self.names) and not self.has_tag("player", "unsure")

    @property
    def is_action(self) -> bool:
        """Whether the token is a verb that a matching option must account for."""
        return bool(self.actions - {"go"}) and not self.has_tag("loose") and not self.names

    @cached_property
    def senses(self) -> frozenset[str]:
        """The token's actions and its stem, so that a word in no list matches itself."""
        return self.actions | {stem_word(self.word)}

    def copy_with_tags(self, *tags: str) -> Token:
        return replace(self, tags=self.tags | set(tags))


@lru_cache(maxsize=4096)
def stem_word(word: str) -> str:
    """Return an approximate stem of `word`, such that `moves`, `moving` and `move` are equal."""
    base_form = re.sub(r"(?<=\w\w)(ing|(?<!e)ed)$|(?<=\w[^s])s$", "", word) if word not in ("bring", "thing") else word
    return re.sub(r"(?<=\w\w)e$|(?<=(\w))\1$", "", base_form).replace("iz", "is")


@dataclass(frozen=True)
class _Vocabulary:
    actions: Mapping[WordKey, set[str]]
    nouns: Mapping[WordKey, set[str]]
    """The tags of nouns. Like `actions`, it is keyed by stems."""
    tags: Mapping[WordKey, set[str]]


@cache
def _load_vocabulary() -> _Vocabulary:
    data = YAML(typ="safe").load(files(__package__).joinpath("english.yaml").read_text(encoding="utf-8"))

    def build_index(word_lists: Mapping[str, str], use_stems: bool) -> dict[WordKey, set[str]]:
        names_by_key = defaultdict(set)
        for name, entries in word_lists.items():
            for entry in entries.split(","):
                names_by_key[tuple(stem_word(word) if use_stems else word for word in entry.split())].add(name)
        return names_by_key

    nouns = data["nouns"] | {"loose": data["loose"]}
    return _Vocabulary(build_index(data["acts"], True), build_index(nouns, True), build_index(data["marks"], False))


def _iter_raw_tokens(text: str) -> Iterator[Token]:
    for match in _TOKEN_PATTERN.finditer(text):
        start, end = match.span()
        if match.lastgroup:
            yield Token(match[0], start, end, frozenset([match.lastgroup]))
            continue
        expanded_words, number = _normalize_word(match[0])
        if match[0] in _ROMAN_NUMERALS and not re.search(
            r"(?i)(the|legio) \w+\W?$|\b[VX]([/.\n]|$)", text[max(0, start - 6) : end + 1]
        ):
            number = _ROMAN_NUMERALS[match[0]]
        for expanded_word in expanded_words:
            yield Token(expanded_word, start, end, number=number, is_capitalized=match[0][0].isupper())


@lru_cache(maxsize=4096)
def _normalize_word(spelling: str) -> tuple[WordKey, int | None]:
    """Return the words of `spelling` without case or accents and with a contraction expanded, and the number that it
    denotes, or None.
    """
    normalized_text = unicodedata.normalize("NFKD", spelling.replace("’", "'")).casefold()
    word = (
        "".join(char for char in normalized_text if not unicodedata.combining(char))
        .replace("&", "and")
        .replace("+", "and")
    )
    base_word, _, ending = _MISSING_APOSTROPHE_PATTERN.sub(r"\1\3'\2\4", word).rpartition("'")
    if negation_match := _NEGATIVE_CONTRACTION_PATTERN.fullmatch(word):
        expanded_words = [
            {"wo": "will", "ca": "can", "sha": "shall", "ai": "is"}.get(negation_match[1], negation_match[1]),
            "not",
        ]
    elif base_word and ending == "s":
        expanded_words = [
            base_word,
            *{"let": ["us"]}.get(base_word, ["is"] * (base_word in ("it", "that", "he", "there", "what"))),
        ]
    else:
        expanded_words = (
            [base_word, _CONTRACTIONS[ending]] if base_word and ending in _CONTRACTIONS else [word.replace("'", "")]
        )
    return tuple(expanded_words), int(word) if word.isdecimal() else _NUMBERS_BY_WORD.get(word)


@lru_cache(maxsize=8192)
def split_normalized_tokens(text: str) -> WordKey:
    """Return the words of `text` without case, accents, punctuation or `the`, so that equal spellings compare equal."""
    return tuple(
        word
        for token in _iter_raw_tokens(text)
        if not token.has_tag("stop", "pause") and token.word != "the"
        for word in token.word.casefold().split()
    )


class Tokenizer:
    """Tokenizer for one position. `aliases` maps words to ids that they may denote, such as a land's name to its
    nation.

    `turn_number` and `date` are those of the current turn, so that references to other turns can be detected.
    """

    def __init__(
        self, names: NameRegistry, aliases: Mapping[str, Sequence[str]], sender: str, turn_number: int, date: str
    ) -> None:
        self._sender = sender
        seasons = set(_SEASONS) & set(split_normalized_tokens(date))
        self._other_seasons = set(_SEASONS) - seasons if seasons else set()
        self._turn_number, self._players = turn_number, set(names.kinds.get("player", ()))
        self._names: dict[WordKey, dict[str, int]] = defaultdict(dict)
        for table in names.kinds.values():
            for name, display_name in table.items():
                for spelling in (name, display_name) if display_name else ():
                    self._names[split_normalized_tokens(spelling)][name] = 0
        full_names = set(self._names)
        for player, display_name in names.kinds.get("player", {}).items():
            if (first_name := split_normalized_tokens(display_name)[:1]) not in full_names:
                self._names[first_name][player] = 0
        for spelling, ids in aliases.items():
            self._names[split_normalized_tokens(spelling)] = (
                dict.fromkeys(ids, 1) | self._names[split_normalized_tokens(spelling)]
            )
        self._aliased_armies = {name for ids in aliases.values() for name in ids if name in names.kinds.get("army", ())}
        self._names = {key: id_costs for key, id_costs in self._names.items() if key and id_costs}
        self._find_similar_names_cached = cache(self._find_similar_names)
        self._max_name_words = max(map(len, self._names), default=1)
        self._spellings: dict[str, dict[str, int]] = defaultdict(dict)
        for key, id_costs in self._names.items():
            for word in {"".join(key), *(word for word in key if len(word) > 2)}:
                if len(key) == 1 or (word,) not in self._names:
                    self._spellings[word] |= id_costs

    def tokenize_text(self, text: str) -> list[Token]:
        raw_tokens, tokens, index = list(_iter_raw_tokens(text)), list[Token](), 0
        while index < len(raw_tokens):
            token, token_count = self._read_next_token(
                raw_tokens[index : index + 2 * max(self._max_name_words, _MAX_ENTRY_WORDS)]
            )
            tokens.append(token)
            index += token_count
        boundary_token = Token("", 0, 0, frozenset(["stop"]))
        windows = zip([boundary_token, *tokens], tokens, [*tokens[1:], boundary_token], strict=False)
        return [self._apply_context(previous_token, token, next_token) for previous_token, token, next_token in windows]

    def normalize_sentence(self, text: str) -> WordKey:
        """Return the words of `text` for exact matching. A name becomes its ids, joined with `|`, and `?` is kept."""
        words, normalized_words = split_normalized_tokens(re.sub(r"(?i)\bill\b", "I will", text)), list[str]()
        while words:
            length = next((count for count in range(self._max_name_words, 1, -1) if words[:count] in self._names), 1)
            ids = sorted(name for name, cost in self._names.get(words[:length], {}).items() if not cost)
            normalized_words += ["|".join(ids)] if ids else [_EXACT_SYNONYMS.get(word, word) for word in words[:length]]
            words = words[length:]
        return (*normalized_words, *"?" * ("?" in text))

    def _read_next_token(self, raw_tokens: Sequence[Token]) -> tuple[Token, int]:
        first_token = raw_tokens[0]
        if first_token.tags:
            return first_token, 1
        if (
            first_token.word in ("turn", "t")
            and not self._match_name(raw_tokens)[0]
            and raw_tokens[1:]
            and (number := raw_tokens[1].number) is not None
        ):
            tag = "filler" if number == self._turn_number else "later"
            return replace(first_token, end=raw_tokens[1].end).copy_with_tags(tag), 2
        if first_token.word in _DATE_WORDS and raw_tokens[1:] and raw_tokens[1].number is not None:
            return replace(first_token, end=raw_tokens[1].end).copy_with_tags("filler"), 2
        (names, name_token_count), (entry, token_count) = (
            self._match_name(raw_tokens),
            _match_vocabulary_entry(raw_tokens),
        )
        if name_token_count < token_count or not names:
            return entry, token_count or 1
        if name_token_count == token_count:
            return self._attach_names(entry, names).copy_with_tags("unsure"), token_count
        return self._attach_names(
            replace(first_token, end=raw_tokens[name_token_count - 1].end), names
        ), name_token_count

    def _attach_names(self, token: Token, names: Mapping[str, int]) -> Token:
        is_player = any(name in self._players and not cost for name, cost in names.items())
        return replace(token, names=names, number=None).copy_with_tags(
            *["player"] * is_player, *["sender"] * (self._sender in names)
        )

    def _match_name(self, raw_tokens: Sequence[Token]) -> tuple[Mapping[str, int], int]:
        """Return the costs by id and the token count of the longest name at the start of `raw_tokens`, or `({}, 0)`. A
        name may span periods, parentheses and newlines.
        """
        key: WordKey = ()
        longest_match: tuple[Mapping[str, int], int] = {}, 0
        for token_count, token in enumerate(raw_tokens, 1):
            if token.word not in (".", "\n", "(", ")") and (token.word != "the" or not key):
                key += (token.word,)
                longest_match = (self._names[key], token_count) if key in self._names else longest_match
        return longest_match

    def _apply_context(self, previous_token: Token, token: Token, next_token: Token) -> Token:
        if token.word in ("a", "an") and (
            next_token.names
            or (f"{next_token.word}s",) in self._names
            or (next_token.has_tag("troops") and next_token.word[-1] != "s")
        ):
            return token.copy_with_tags("one")
        if token.word in ("up to", "about", "around") and next_token.number is None:
            return replace(token, tags=frozenset(["to" if token.word == "up to" else "filler"]))
        if token.word == "one" and previous_token.is_unknown and next_token.word.startswith("this "):
            return replace(token, number=None, tags=frozenset(["filler"]))  # a modest one this time
        if token.word in self._other_seasons:
            return replace(token, tags=frozenset(["later"]))
        if (
            token.word in ("should", "were", "had")
            and previous_token.has_tag("stop", "pause", "joint")
            and next_token.names
        ):
            return replace(token, tags=frozenset(["if"]))  # Should Bob object
        if token.word in ("but", "except") and (next_token.names or next_token.has_tag("to")):
            return token.copy_with_tags("not")
        if (
            token.has_tag("unsure")
            and (previous_token.has_tag("to") or previous_token.word in ("and", "with"))
            and next_token.has_tag("stop", "pause", "joint")
        ):
            return replace(token, tags=token.tags & {"player", "sender"}, actions=frozenset())  # Will, and not `will`
        if (
            token.has_tag("unsure")
            and not self._aliased_armies.isdisjoint(token.names)
            and (previous_token.word in ("the", "my") or not (next_token.names or next_token.word == "the"))
        ):
            return replace(token, tags=frozenset(), actions=frozenset())  # the Guard, and not `guard the ford`
        if (
            token.word == "stop"
            and token.is_capitalized
            and (previous_token.is_entity or previous_token.word == "hold")
        ):
            return Token(".", token.start, token.end, frozenset(["stop"]))  # a telegram
        return self._resolve_unknown_word(previous_token, token, next_token) if token.is_unknown else token

    def _resolve_unknown_word(self, previous_token: Token, token: Token, next_token: Token) -> Token:
        if previous_token.has_tag("i") and re.search("[^e]ed$", token.word):
            return token.copy_with_tags("past")
        if inflected_ids := self._names.get((f"{token.word}s",)) or self._names.get((token.word.removesuffix("s"),)):
            return self._attach_names(token, inflected_ids)
        if not (names := self._find_similar_names_cached(token.word, token.is_capitalized)):
            return token
        is_in_name_position = (
            previous_token.has_tag("from", "to", "in", "via")
            or previous_token.number is not None
            or previous_token.is_action
            or next_token.has_tag("to")
        )
        is_confident = is_in_name_position or (
            token.is_capitalized
            and not previous_token.has_tag("stop")
            and previous_token.word != "\n"
            and not next_token.is_capitalized
            and not (previous_token.is_unknown and previous_token.is_capitalized)
        )
        return self._attach_names(token, names).copy_with_tags("misspelt", *["unsure"] * (not is_confident))

    def _find_similar_names(self, word: str, is_capitalized: bool) -> dict[str, int]:
        """Return the costs by id of the names that have `word` as a word or prefix, or else have the same initial and
        are within an edit distance of one (two above six letters). The result is empty if there is none.

        If `is_capitalized`, the minimum length of `word` for an inexact match is one character less.
        """
        if word in self._spellings:
            return self._spellings[word]
        similar_spellings = (
            [spelling for spelling in self._spellings if spelling.startswith(word)]
            if len(word) > 3 - is_capitalized
            else []
        )
        if not similar_spellings and len(word) > 4 - is_capitalized:
            candidates = [spelling for spelling in self._spellings if spelling[0] == word[0] and len(spelling) > 3]
            fuzzy_matches = process.extract(word, candidates, scorer=OSA.distance, score_cutoff=1 + (len(word) > 6))
            similar_spellings = [spelling for spelling, distance, _ in fuzzy_matches if distance == fuzzy_matches[0][1]]
        return {name: cost for spelling in similar_spellings for name, cost in self._spellings[spelling].items()}


def _match_vocabulary_entry(raw_tokens: Sequence[Token]) -> tuple[Token, int]:
    """Return a token for the longest english.yaml entry at the start of `raw_tokens`, and the number of tokens
    consumed. Return the first raw token and 0 if there is no entry.
    """
    first_token = raw_tokens[0]
    words, tags, actions = _find_vocabulary_entry(tuple([token.word for token in raw_tokens[:_MAX_ENTRY_WORDS]]))
    if not words:
        return first_token, 0
    end = raw_tokens[len(words) - 1].end
    token = Token(" ".join(words), first_token.start, end, tags, actions, is_capitalized=first_token.is_capitalized)
    return token, len(words)


@lru_cache(maxsize=8192)
def _find_vocabulary_entry(words: WordKey) -> tuple[WordKey, frozenset[str], frozenset[str]]:
    """Return the longest prefix of `words` that is an english.yaml entry, its tags and its actions. All three are empty
    if there is no entry.
    """
    vocabulary, stems = _load_vocabulary(), tuple(map(stem_word, words))
    for word_count in range(len(words), 0, -1):
        actions = vocabulary.actions.get(stems[:word_count], set())
        tags = vocabulary.tags.get(words[:word_count], set()) | vocabulary.nouns.get(stems[:word_count], set())
        if actions or tags:
            if (
                actions
                and re.search("[^e]ed$|^sent$", words[0])
                and actions.isdisjoint(("peace", "outnumber", "choice", "stay"))
            ):
                tags |= {"past"}
            if "undo" in tags:
                tags -= {"life"}  # kidding
            if "troops" in tags and not words[0].endswith(("s", "men")):
                tags -= {"army"}
            return words[:word_count], frozenset(tags), frozenset(actions)
    return (), frozenset(), frozenset()
