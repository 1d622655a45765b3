"""The site's machine-readable files: JSON for the position and events, and an Atom feed."""

import json
import uuid
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from markupsafe import escape

from engine.kernel.files import CampaignForm
from engine.kernel.public_projection import PublicReplay
from engine.kernel.replay import Replay
from engine.kernel.ruleset import RuleSet
from journal.rendering import SITE_ROOT_PLACEHOLDER
from journal.site.theme import Theme
from journal.site.turn_view import TurnView

_INVALID_XML_CHARACTERS = [bytes([code]) for code in range(32) if code not in b"\t\n\r"] + [
    "\ufffe".encode(),
    "\uffff".encode(),
]


def render_position_json(replay: Replay[Any, Any], last_turn: TurnView) -> str:
    """Return the status of `replay` as JSON, with the public questions that `last_turn` is waiting for.

    A `PublicReplay` adds its delay and present turn, and has no position until its start is published.
    """
    status = replay.build_status() | {"waiting": {question.key: question.to_json() for question in last_turn.waiting}}
    if isinstance(replay, PublicReplay) and replay.current:
        if not replay.is_start_published:
            status = {key: status[key] for key in ("rules", "turn", "status", "winners", "waiting")}
        delay = "end" if replay.journal_delay is None else replay.journal_delay
        status |= {"journal_delay": delay, "present_turn": replay.current.number}
    return _encode_json(status) + "\n"


def render_turn_json(rules: RuleSet[Any, Any], turn: TurnView) -> tuple[str, str]:
    """Return the entry for `turn` in events.json, and the content of its turn.json.

    The latter adds the position as `rules` reports it, or null if `turn` is not complete.
    """
    events = [event.to_json() for event in turn.events]
    entry = _encode_json({"turn": turn.number, "date": turn.date, "status": turn.state, "events": events})
    position = _encode_json(rules.status(turn.after) if turn.state == "complete" else None)
    return entry, f'{entry.removesuffix("}")},"position":{position}}}\n'


def render_feed_content(theme: Theme, campaign: CampaignForm, turn: TurnView) -> str:
    """Return the chronicle of `turn` as XML-escaped HTML, rendered with `theme`, with links under the site URL of
    `campaign`.
    """
    html = theme.env.get_template("feed_entry.html").render(turn=turn)
    return str(escape(html.replace(SITE_ROOT_PLACEHOLDER, str(escape(campaign.site_url or "")))))


class FeedEntry(NamedTuple):
    turn: TurnView
    id: str
    updated: str


def render_feed(
    theme: Theme,
    campaign: CampaignForm,
    turns: Sequence[TurnView],
    dates: Mapping[int, datetime],
    contents: Mapping[int, str],
) -> bytes:
    """Return the Atom feed of `campaign`, rendered with `theme`, with an entry for each of `turns` that is not open.

    `dates` and `contents` are keyed by turn number. A waiting turn has a separate entry id, because feed readers do not
    show a changed entry again.
    """
    campaign_uuid = uuid.uuid5(uuid.NAMESPACE_URL, f"fasti:{campaign.id or campaign.title}")

    def build_entry(turn: TurnView) -> FeedEntry:
        name = str(turn.number) if turn.state == "complete" else f"{turn.number}/{turn.state}"
        # Atom requires a date. Without one from git, the turn number is used as a Unix time, which keeps the order.
        fallback_date = f"{datetime.fromtimestamp(turn.number, UTC):%Y-%m-%dT%H:%M:%SZ}"
        return FeedEntry(
            turn,
            uuid.uuid5(campaign_uuid, name).urn,
            dates[turn.number].isoformat() if turn.number in dates else fallback_date,
        )

    entries = [build_entry(turn) for turn in reversed(turns) if turn.state != "open"]
    last_updated = (entries or [build_entry(turns[-1])])[0].updated
    xml = theme.env.get_template("feed.xml").render(
        id=uuid.uuid5(campaign_uuid, "journal").urn, updated=last_updated, entries=entries, contents=contents
    )
    return encode_xml(xml.replace(SITE_ROOT_PLACEHOLDER, str(escape(campaign.site_url or ""))))


def encode_xml(xml: str) -> bytes:
    """Return `xml` as UTF-8, without the control characters that a name may contain but XML forbids."""
    data = xml.encode()
    for (
        invalid_character
    ) in _INVALID_XML_CHARACTERS:  # Several times faster than `translate`, because matches are rare.
        data = data.replace(invalid_character, b"") if invalid_character[0] in data else data
    return data


def _encode_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
