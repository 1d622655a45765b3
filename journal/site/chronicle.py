"""Rendering of events as prose, with one template macro per event kind, and selection of headlines by weight."""

import html
import re
from collections.abc import Iterable, MutableMapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from markupsafe import Markup

from engine.kernel.events import Event
from engine.kernel.text import capitalize_first_letter, format_title
from journal.rendering import SITE_ROOT_PLACEHOLDER
from journal.site.answer_view import AnswerOrigin
from journal.site.orders_view import Proclamation
from journal.site.theme import Theme
from journal.site.turn_view import TurnView

HIGHLIGHT_WEIGHT_THRESHOLD = 50
"""The minimum weight of a line that the chronicle highlights. It equals the weight of a battle."""

_BLOCK_TAG_PATTERN = re.compile(r"</?(?:p|div|li|dt|dd|h\d|t[dhr]|br|small|summary|section|blockquote|footer)\b[^>]*>")
_TAG_PATTERN = re.compile(r"<[^>]*>")


class Headline(NamedTuple):
    weight: float
    text: str


@dataclass(frozen=True)
class ChronicleLine:
    event: Event
    html: Markup
    weight: float
    origins: list[AnswerOrigin]

    @property
    def is_highlighted(self) -> bool:
        return self.weight >= HIGHLIGHT_WEIGHT_THRESHOLD


@dataclass(frozen=True)
class ChronicleSection:
    heading: str
    lines: list[ChronicleLine] = field(default_factory=list)


@dataclass(frozen=True)
class TurnChronicle:
    headline: Headline
    sections: list[ChronicleSection]
    proclamations: Sequence[Proclamation] = ()

    @property
    def summary(self) -> str:
        """The line with the highest weight, as plain text, or an empty string if there are no lines."""
        return strip_html(max(self.lines, key=lambda line: line.weight).html) if self.lines else ""

    @property
    def lines(self) -> list[ChronicleLine]:
        return [line for section in self.sections for line in section.lines]


class ChronicleRenderer:
    def __init__(self, theme: Theme, headline_cache: MutableMapping[TurnView, Headline] | None = None) -> None:
        """Use the macros of `theme`, and store each turn's headline in `headline_cache`."""
        self._vocabulary, self._weight_recorder = theme.vocabulary, theme.weight_recorder
        self.macros, self._headline_macros = theme.get_exports("chronicle.html"), theme.get_exports("headlines.html")
        self._chronicle_cache: dict[int, TurnChronicle] = {}
        self._event_headline_cache: dict[int, list[Headline]] = {}
        self._headline_cache = {} if headline_cache is None else headline_cache

    def render_turn(self, turn: TurnView) -> TurnChronicle:
        """Return the chronicle of the public events of `turn`. The result is cached."""
        if turn.number not in self._chronicle_cache:
            self._chronicle_cache[turn.number] = self._build_chronicle(
                turn, turn.events, self._get_event_headlines(turn)
            )
        return self._chronicle_cache[turn.number]

    def select_headline(self, turns: Sequence[TurnView]) -> Headline:
        """Return the headline with the highest weight among `turns`, the earliest in a tie. `turns` must not be empty.
        Each turn's headline is cached.
        """
        for turn in turns:
            if turn not in self._headline_cache:
                self._headline_cache[turn] = self._select_top_headline(turn, self._get_event_headlines(turn))
        return max((self._headline_cache[turn] for turn in turns), key=lambda headline: headline.weight)

    def render_events(self, turn: TurnView, events: Sequence[Event]) -> TurnChronicle:
        """Return the chronicle of `events`, which belong to `turn` and may include secret ones."""
        return self._build_chronicle(turn, events, [self._render_headline(turn, event) for event in events])

    def _build_chronicle(self, turn: TurnView, events: Sequence[Event], headlines: Sequence[Headline]) -> TurnChronicle:
        sections: list[ChronicleSection] = []
        for event, headline in zip(events, headlines, strict=True):
            if prose := self._render_event(turn, event):
                previous_heading = sections[-1].heading if sections else ""
                heading = self._get_section_heading(event, previous_heading)
                if not sections or heading != previous_heading:
                    sections.append(ChronicleSection(heading))
                sections[-1].lines.append(ChronicleLine(event, prose, headline.weight, turn.origins(event)))
        return TurnChronicle(self._select_top_headline(turn, headlines), sections, turn.proclamations)

    def _get_event_headlines(self, turn: TurnView) -> list[Headline]:
        """Return one headline for each public event of `turn`."""
        if turn.number not in self._event_headline_cache:
            self._event_headline_cache[turn.number] = [self._render_headline(turn, event) for event in turn.events]
        return self._event_headline_cache[turn.number]

    def _select_top_headline(self, turn: TurnView, headlines: Iterable[Headline]) -> Headline:
        return max(
            (Headline(0, self._vocabulary["no_news"][turn.state]), *headlines), key=lambda headline: headline.weight
        )

    def _get_section_heading(self, event: Event, previous_heading: str) -> str:
        headings: dict[str, str] = self._vocabulary["sections"]
        return strip_html(self._vocabulary["section"](event)) or headings.get(
            event.kind, headings.get(event.rule, previous_heading)
        )

    def _render_event(self, turn: TurnView, event: Event) -> Markup:
        macro = self.macros.get(event.kind.replace("-", "_"))
        return Markup(
            capitalize_first_letter(" ".join(str.split(macro(event, turn))))
            if macro
            else f"{format_title(event.kind)}."
        )

    def _render_headline(self, turn: TurnView, event: Event) -> Headline:
        macro = self._headline_macros.get(event.kind.replace("-", "_"))
        self._weight_recorder.last_weight = 0
        text = capitalize_first_letter(strip_html(macro(event, turn))) if macro else ""
        return Headline(self._weight_recorder.last_weight, text)


def strip_html(markup: str) -> str:
    """Return the text of `markup` on one line, without tags. `markup` must be HTML from the site's templates."""
    spaced_markup = _BLOCK_TAG_PATTERN.sub(" ", str.replace(markup, SITE_ROOT_PLACEHOLDER, ""))
    return " ".join(html.unescape(_TAG_PATTERN.sub("", spaced_markup)).split())
