"""Parsing of a battle result from free text, such as "Beat the Numidians 6-2, got their camp".

Each name and pronoun is replaced by a side marker: `@0` or `@1`, or `@0s` for a possessive. Each clause is then
searched for the winner, the losses and the captures. A parsed result is not entered until someone else confirms it.
"""

import re
from collections.abc import Iterator

from journal.mail.battles.battle_context import BattleContext
from journal.mail.battles.partial_report import OBJECTIVES, PartialBattleReport, SideScore
from journal.mail.battles.side_matcher import get_side_aliases, normalize_text, replace_names_with_markers

_HYPOTHETICAL_PATTERN = re.compile(
    r"\?|\b(if|unless|will|shall|wont|going to|hope|hoping|expect|bet|tomorrow|next|whoever|"
    r"last (time|year|turn|month|season)|ill(?= \w)|hell|theyll)\b"
)
_NEGATION_PATTERN = re.compile(
    r"\b(not|never|no|neither|nor|(?:did|do|does|was|were|had|has|have|is|could)nt|nearly|almost|failed|tried|would|could|should|thought)\b"
)
_CLAUSE_BOUNDARY_PATTERN = re.compile(r"[,;:()!.]| - |\b(?:and|but|though|although|while|before|after|when|so|plus)\b")

_LABEL_DELIMITER_PATTERN = re.compile(
    r"(?:(?<=\bwinner)|(?<=\bvictor))(?: ?[:=]| -) *(?:\{ ?side: ?)?|(?:(?<=\blost)|(?<=\blosses)|(?<=\bkilled)): *"
)
"""Matches the punctuation between a label and its value, which does not end a clause."""
_SIDE_REGEX = r"@(?P<side>[01])\b"
_DEFEAT_VERB_REGEX = (
    "beat|bt|beats|beaten|defeated|defeats|thrashed|routed|crushed|smashed|hammered|destroyed|broke|broken|bested|trounced"
    "|flattened|slaughtered|massacred|walloped|stuffed|overcame|vanquished|battered|annihilated|whipped|pipped|edged"
    "|saw off|wiped out|drove off|mauled|tabled"
)
_BATTLE_NOUN_REGEX = r"(?:battle|day|game|fight|field|it|that 1|this 1)"
_ADVERBIAL_REGEX = "at|in|on|by|against|vs?|over|with|for|again|last|tonight|yesterday|today"
_CLAUSE_END_REGEX = rf"(?= *$| (?:{_BATTLE_NOUN_REGEX}|an? (?:\w+ )?(?:victory|win)|#|{_ADVERBIAL_REGEX})(?!\w))"
_CONCEDE_VERB_REGEX = "conceded|concedes?|surrendered|resigned|gave up|threw in towel|disengaged|withdrew at sunset"
_WIN_VERB_REGEX = "won|wins|victorious|prevailed|triumphed|carried(?= day)|came out (?:on top|ahead)|took it(?= #)"
_WINNER_RULES = [  # Each regex, and whether its matched side (or else the subject) is the winner.
    (rf"\b(?:{_DEFEAT_VERB_REGEX}|lost to|beaten) by {_SIDE_REGEX}", True),
    (
        rf"\b(?:was|were|got|been|am) (?:{_DEFEAT_VERB_REGEX})(?! by @){_CLAUSE_END_REGEX}|^(?:beaten|defeated"
        rf"|routed|thrashed){_CLAUSE_END_REGEX}",
        False,
    ),
    (rf"(?:^|@[01] )(?:{_DEFEAT_VERB_REGEX}) {_SIDE_REGEX}", False),
    (r"(?:^|@[01] )(?:lost|went down) # (?:to|against) @[01]", False),
    (rf"(?:\bvictory|\bwin|#|\bwent) (?:goes |went )?(?:for|to) {_SIDE_REGEX}", True),
    (r"\bin @(?P<side>[01])s favou?r|@(?P<also>[01])s? (?:# )?(?:victory|win)\b", True),
    (rf"\b(?:defeat|loss) for {_SIDE_REGEX}|@(?P<also>[01]) (?:routed|defeated|beaten|crushed)$", False),
    (rf"\b(?:winner|victor)(?: is| was)? {_SIDE_REGEX}", True),
    (
        rf"(?:^|@[01] )(?:was |were |am |is |are )?(?:{_WIN_VERB_REGEX}){_CLAUSE_END_REGEX}",
        True,
    ),
    (rf"^(?:an? )?(?:\w+ |# )?(?:victory|win)(?! (?:goes |went )?(?:for|to) ){_CLAUSE_END_REGEX}", True),
    (
        rf"(?:^|@[01] )(?:lost|loses|went down)(?:{_CLAUSE_END_REGEX}| to @[01]\b)"
        rf"|^(?:an? )?(?:\w+ )?defeat(?! for ){_CLAUSE_END_REGEX}",
        False,
    ),
    (rf"(?:^|@[01] )(?:(?:{_CONCEDE_VERB_REGEX})|broke)(?:{_CLAUSE_END_REGEX}| to @)", False),
]
_SCORE_PATTERN = re.compile(
    r"(?<![\w/:-])(\d{1,4})([gc]{0,2})(?: ?- ?|:(?=\d\b)|(?: elements| kills| points| vps?)? to (?:@[01]s )?| (?=0\b))"
    r"(\d{1,4})([gc]{0,2})(?![\w/:-]| ?[ap]m)(?! (?!elements|kills|points|loss|this|plus)[a-z]{3,}s\b)"
)
_SCOREBOARD_PATTERN = re.compile(r"@([01]) (\d{1,2})(?:[ ,-]+@[01] (\d{1,2})\b(?! \w)| ?- ?(\d{1,2}) @[01]\b)")
_POINTS_COMPARISON_PATTERN = re.compile(
    r"@([01]) (?:got|scored|had|made) (\d{1,4})(?: points| vps?)? (?:to|against) @[01]s (\d{1,4})\b"
)
_EQUAL_POINTS_PATTERN = re.compile(r"(?<![\w@-])(\d{1,4})(?: points| vps?)? (?:all|each|apiece)\b(?! \w)")
_POINTS_PATTERN = re.compile(r"\bscored (\d{1,5})\b|\b(?:got|had|with|made) (\d{1,5}) (?:victory )?(?:points|vps?)\b")
_KILL_VERB_REGEX = "killed|killing|destroyed|destroying|slew|took out|cut down"
_CAPTURE_VERB_REGEX = (
    rf"{_KILL_VERB_REGEX}|got|took|taking|sacked|sacking|captured|capturing|looted|burned|burnt|plundered|bagged"
    r"|overran"
)
_LOSS_VERB_REGEX = (
    r"(?:was |were |got |is |being )?"
    r"(?:killed|slain|dead|died|fell(?! back| upon| on)|lost|taken|sacked|captured|looted|burn\w+|down)\b"
)
_SUBJECT_PATTERN = re.compile(
    rf"^@([01])(?:\b|s(?= losses))|@([01]) (?=was|were|is|am|lost|loses|went|{_DEFEAT_VERB_REGEX}|"
    rf"{_CAPTURE_VERB_REGEX}|{_WIN_VERB_REGEX}|{_CONCEDE_VERB_REGEX})"
)
"""Matches the marker of a clause's subject. Any other marker is an object, as in "fought Cyd, and won"."""


class BattleTextParser(PartialBattleReport):
    """Parser that accumulates one sender's sentences about one battle."""

    def __init__(self, context: BattleContext, sender: str | None) -> None:
        super().__init__(context, sender)
        self._side_indexes = {
            name: index for index, side in enumerate(self.sides) for name in get_side_aliases(context, side)
        }

    def parse_sentence(self, sentence: str) -> bool:
        """Add the facts in `sentence` to this report, and return whether it had a score or any new fact. Questions and
        hypothetical sentences are ignored.
        """
        normalized_text = _LABEL_DELIMITER_PATTERN.sub(" ", normalize_text(sentence))
        text, previous_state = self._insert_side_markers(normalized_text), self._serialize_state()
        if _HYPOTHETICAL_PATTERN.search(text):
            return False
        if re.search(r"\b(losses|casualties)\W+@", text):
            text = re.sub(r"(@[01]) (?=\d)", r", \1 lost ", text)
        if self.context.uses_points:
            text = _EQUAL_POINTS_PATTERN.sub(r"\1-\1", _POINTS_COMPARISON_PATTERN.sub(_rewrite_scoreboard, text))
        text = _SCOREBOARD_PATTERN.sub(_rewrite_scoreboard, text)
        scores = [
            (SideScore(int(score_groups[0]), score_groups[1]), SideScore(int(score_groups[2]), score_groups[3]))
            for score_groups in _SCORE_PATTERN.findall(text)
        ]
        self.scores += scores
        subject, verb = self.sender_index, ""
        for clause in filter(None, map(str.strip, _CLAUSE_BOUNDARY_PATTERN.split(_SCORE_PATTERN.sub("#", text)))):
            if subject_match := _SUBJECT_PATTERN.search(clause):
                subject, verb = int(subject_match[1] or subject_match[2]), ""
            if not _NEGATION_PATTERN.search(clause):
                self.winners[bool(scores)] |= set(self._iter_winners(clause, subject))
                verb = self._parse_losses(clause, subject, verb)
                self._parse_details(clause, subject, verb)
                self._parse_grade(clause)
        return self._serialize_state() != previous_state or bool(scores)

    def _serialize_state(self) -> str:
        winners = [*filter(None, self.winners.values())]
        return repr(
            [winners, self.loss_counts, self.lost_troop_types, self.details, self.grade, self.unattributed_objectives]
        )

    def _insert_side_markers(self, text: str) -> str:
        text = replace_names_with_markers(text, self._side_indexes)
        if self.sender_index is None:
            return text
        sender_marker, opponent_marker = f"@{self.sender_index}", f"@{1 - self.sender_index}"
        pronouns = {
            "i|we|me|us": sender_marker,
            "my|our|mine|ours": f"{sender_marker}s",
            "his|their|theirs|hers|enemys?(?= (general|camp))": f"{opponent_marker}s",
            r"her(?= (general|camp|favou?r|\d+\b(?!\w*-| to)))": f"{opponent_marker}s",
            "he|she|they|him|her|them|enemy|natives|barbarians|locals": opponent_marker,
        }
        for regex, marker in pronouns.items():
            text = re.sub(rf"\b(?:{regex})\b", marker, text)
        return re.sub(r"(@[01])s (?:army|legions|lads|men|boys|side|horde|lot)\b|(@[01])s? \2\b", r"\1\2", text)

    def _iter_winners(self, clause: str, subject: int | None) -> Iterator[int]:
        for pattern, is_winner in _WINNER_RULES:
            if match := re.search(pattern, clause):
                markers = [
                    marker for marker in (*match.groupdict().values(), *re.findall(r"^@([01]) ", match[0])) if marker
                ]
                if (side := int(markers[0]) if markers else subject) is not None:
                    yield side if is_winner else 1 - side
                return

    def _parse_losses(self, clause: str, subject: int | None, verb: str) -> str:
        """Record the losses in `clause`, whose grammatical subject is the side with index `subject`, unless that is
        None.

        Return its verb, "lost" or "killed", or else `verb`. A following verbless clause inherits it: "lost 2 Bd and a
        Cv".
        """
        if re.search(r"\b(lost|losing|loss|losses|cost|gone)\b", clause):
            verb = "lost"
        elif re.search(rf"\b({_CAPTURE_VERB_REGEX}|{_DEFEAT_VERB_REGEX})\b", clause):
            verb = "killed"
        if subject is None:
            return verb
        patterns = {
            r"\b(?:lost|losing|loss of|losses|cost of) (\d+|an?)\b ?(\w*)": subject,
            rf"(?:#|\b(?:{_KILL_VERB_REGEX}) \d+(?: \w+)?) for (\d+|an?)\b ?(\w*)": subject,
            r"^(\d+) (\w+) (?:gone|lost)\b": subject,
            rf"\bgot (\d+) of @{1 - subject}s()": 1 - subject,
            rf"\b(?:{_KILL_VERB_REGEX}) (\d+|an?)\b ?(?:of @[01]s? ?)?(\w*)": 1 - subject,
            rf"\b(?:(?:to|against) @{1 - subject}s?|lost against) (\d+)\b ?(\w*)": 1 - subject
            if verb == "lost"
            else subject,
            rf"\bcost @{subject} (\d+)\b ?(\w*)": subject,
            r"^(\d+|an?) (\w+)$" if verb else "$^": subject if verb == "lost" else 1 - subject,
        }
        for pattern, side in patterns.items():
            for number, noun in re.findall(pattern, clause):
                self._record_loss(side, 1 if number[0] == "a" else int(number[:6]), noun, is_numeral=number[0] != "a")
        if re.search(r"\bwithout (a |any )?(loss|losing)", clause):
            self.loss_counts[subject].add(0)
        return verb

    def _record_loss(self, side: int, count: int, noun: str, *, is_numeral: bool) -> None:
        troops = " ".join(self.context.battle.sheet.forces[side].troops)
        kinds = {kind.lower(): kind for kind in re.findall(r"\w*[^\W\d]\w*", troops)}
        if kind := kinds.get(noun) or kinds.get(noun.removesuffix("s")):
            self.lost_troop_types[side] += [kind] * min(count, 99)
        elif noun in self.context.side_keys and noun not in ("lost", "points"):
            self.details[side][noun] = count
        elif re.fullmatch("elements?|bases?|stands?|units?|points?", noun) or (
            is_numeral and re.fullmatch("|to|of|in|at|for|against|myself|including|incl?|with", noun)
        ):
            self.loss_counts[side].add(count)

    def _parse_details(self, clause: str, subject: int | None, verb: str) -> None:
        for objective in OBJECTIVES:
            if (side := _find_losing_side(objective, clause, subject, verb)) is not None:
                self.details[side][f"{objective}_lost"] = True
            elif re.fullmatch(rf"{objective} {_LOSS_VERB_REGEX}", clause) and any(
                objective in key for key in self.context.side_keys
            ):
                self.unattributed_objectives.add(objective)
        if subject is None:
            return
        if "conceded" in self.context.side_keys and re.search(rf"\b({_CONCEDE_VERB_REGEX})\b", clause):
            self.details[subject]["conceded"] = True
        if self.context.uses_points and (points_match := _POINTS_PATTERN.search(clause)):
            self.details[subject]["points"] = int(points_match[1] or points_match[2])
        for custom_key in (
            candidate_key
            for candidate_key in self.context.custom_keys
            if not set(candidate_key.split("_")) & set(OBJECTIVES)
        ):
            if all(
                re.search(rf"\b{re.escape(word[:5])}", clause)
                for word in normalize_text(custom_key.replace("_", " ")).split()
            ):
                count_match = (
                    re.search(r"(?<![@\d])\d{1,6}", clause)
                    if self.context.battle.blank[custom_key] is not False
                    else None
                )
                self.details[subject][custom_key] = int(count_match[0]) if count_match else True

    def _parse_grade(self, clause: str) -> None:
        """Record the grade that `clause` mentions by name or id, if any. The longest match takes precedence: "crushing
        victory" over "victory".
        """
        grades = self.context.battle.grades
        grades_by_name = {
            normalize_text(name.replace("-", " ")): grade
            for grade in list(grades)[1:]
            for name in (grade, grades[grade])
        }
        grades_by_name |= dict.fromkeys(("a draw", "drew", "drawn", "a tie", "tied", "stalemate"), "draw")
        matched_names = [
            name
            for name in grades_by_name
            if re.search(rf"\b{re.escape(name)}d?\b(?! (up|off|back|near|down|\w+s\b))", clause)
        ]
        if matched_names and (grades or matched_names[-1] in ("a draw", "a tie", "stalemate")):
            self.grade = grades_by_name[max(matched_names, key=len)]


def _rewrite_scoreboard(match: re.Match[str]) -> str:
    """Return the `match` of a scoreboard such as "Ann 6, Bob 2" rewritten as "@0 won 6-2", or only the score if it is a
    tie.
    """
    first_side, first_score, second_score = int(match[1]), int(match[2]), int(match[3] or match[4])
    score = f"{max(first_score, second_score)}-{min(first_score, second_score)}"
    return (
        score
        if first_score == second_score
        else f"@{first_side if first_score > second_score else 1 - first_side} won {score}"
    )


def _find_losing_side(objective: str, clause: str, subject: int | None, verb: str) -> int | None:
    """Return the index of the side that lost `objective`, such as a general or a camp, according to `clause`, or None.

    `subject`, a side index, and `verb` determine the side if `clause` names no owner.
    """
    noun_regex = "(?:general|commander|cinc)" if objective == "general" else re.escape(objective.replace("_", " "))
    possessive_regex = rf"(?:@(?P<side>[01])s? )?{noun_regex}\b(?!s)"
    capture_match = re.search(
        rf"\b(?:{_CAPTURE_VERB_REGEX}|including|incl?|with(?=.*{noun_regex}$)) (?:\w+ )??{possessive_regex}", clause
    )
    loss_match = re.search(rf"\b(?:lost|losing) {possessive_regex}", clause)
    passive_match = re.search(rf"{possessive_regex} {_LOSS_VERB_REGEX}", clause)
    verbless_match = re.fullmatch(rf"{possessive_regex}(?: too| as| with it)?", clause) if verb else None
    if not (match := loss_match or passive_match or capture_match or verbless_match):
        return None
    if match is loss_match and subject is not None and "lost" in match[0] and not match["side"]:
        return subject
    if match["side"]:
        return int(match["side"])
    if subject is None or match is passive_match:
        return None
    return subject if verb == "lost" else 1 - subject
