"""Composition of a player's turn report or reminder. It has only that player's secrets, and no open orders."""

import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from io import BytesIO
from typing import Any
from urllib.parse import quote

from markupsafe import Markup
from PIL import Image

from engine.kernel.battles import Battle
from engine.kernel.events import Event
from engine.kernel.menus import AMOUNT_PLACEHOLDER, TEXT_PLACEHOLDER, Menu
from engine.kernel.open_rounds import find_open_round
from engine.kernel.pictures import Scene
from engine.kernel.questions import Decision
from engine.kernel.text import capitalize_first_letter
from engine.kernel.turn_execution import TurnResult
from journal import maps
from journal.inbox.channel import IMAGE_CONTENT_ID, OutgoingMessage
from journal.inbox.receipts import get_person_name
from journal.inbox.reply_tokens import FOOTER_TEMPLATE, generate_reply_token
from journal.inbox.slots import is_pending_for
from journal.mail.config import MailConfig
from journal.mail.outgoing.compose import render_template
from journal.pending_inputs import list_pending_inputs
from journal.rendering.worker_processes import MAX_WORKER_COUNT
from journal.site.chronicle_text import render_chronicle_text
from journal.site.theme import Theme
from journal.site.turn_view import TurnView
from journal.site.urls import get_page_file
from journal.storage.campaign import Campaign
from journal.storage.deadlines import find_next_deadline, get_deadlines

MAP_WIDTH_PIXELS = 1400
MAX_LISTED_CHOICES = 8


@dataclass(frozen=True)
class PendingAction:
    text: str
    choices: Sequence[str] = ()
    """Example sentences that the player could reply with."""
    more: int = 0
    """The number of choices that are not listed."""
    link: str | None = None


class TurnReportBuilder:
    def __init__(self, campaign: Campaign, config: MailConfig, is_reminder: bool, today: date) -> None:
        self.replay, self.config, self.is_reminder, self.today = campaign.replay, config, is_reminder, today
        self.campaign = campaign
        locked_turns = [turn for turn in self.replay.turns if turn.state != "open"]
        self.reported_turn: TurnResult[Any, Any] | None = locked_turns[-1] if locked_turns else None
        self.turn_number = self.replay.current.number if self.replay.current else len(self.replay.complete_turns)
        self.current_position = self.replay.current.after if self.replay.current else self.replay.position

    def build_message(self, player: str) -> OutgoingMessage:
        replay, title = self.replay, self.replay.campaign.title
        name = get_person_name(replay, player)
        reply_token, shows_token = generate_reply_token(), bool(replay.campaign.schedule)
        pending_actions = list(self.iter_pending_actions(player, reply_token if shows_token else None))
        values = {
            "game": replay,
            "name": name,
            "names": self.current_position.names,
            "number": self.turn_number,
            "told": self.reported_turn,
            "reminder": self.is_reminder,
            "duties": pending_actions,
            "deadline": self._format_deadline(player),
            "secrets": replay.rules.secrets(self.current_position, player),
            "map_id": self.map_png and IMAGE_CONTENT_ID,
            "foot": shows_token and FOOTER_TEMPLATE.format(reply_token),
        } | (content_values := self._build_content_values(player))
        chronicle = content_values["prose"]
        summary = self._format_subject_summary(chronicle.headline if chronicle else None, bool(pending_actions))
        return OutgoingMessage(
            player=player,
            deduplication_key=self.build_deduplication_key(player),
            subject=f"{title}, turn {self.turn_number}: {summary}",
            text=render_template("report.txt", **values),
            html=render_template("report.html", **values),
            image=self.map_png,
            to=self.config.get_address(player),
            reply_token=reply_token,
            shows_token=shows_token,
        )

    def _build_content_values(self, player: str) -> dict[str, Any]:
        """Return the template values for the chronicle, standings and links in the message to `player`. A reminder has
        no chronicle or standings.
        """
        replay, turn = self.replay, self.reported_turn
        chronicle = render_chronicle_text(replay, turn, player) if turn and not self.is_reminder else None
        return {
            "prose": chronicle,
            "prose_html": Markup(chronicle.html) if chronicle else None,
            "sections": (),
            "standings": () if self.is_reminder else replay.rules.standings(replay.position),
            "personal_link": None,
            "journal": self._build_url(f"turns/{turn.number}" if turn else ""),
        }

    def iter_pending_actions(self, player: str, reply_token: str | None = None) -> Iterator[PendingAction]:
        """Yield an action for each order sheet, decision or battle result that is pending from `player`, and for an
        open round that they can play in. `reply_token` goes in the fragment of each URL, which browsers do not send to
        the server.
        """
        replay = self.replay
        form_url = self._build_form_url(player, reply_token)
        for pending_input in list_pending_inputs(self.campaign, player):
            if pending_input.is_in:
                continue
            match pending_input.question:
                case None:
                    choices = self._list_order_examples(replay.rules.menu(replay.position, player))
                    yield PendingAction(f"Your orders for turn {self.turn_number}", choices, link=form_url)
                case Decision() as decision:
                    yield PendingAction(
                        capitalize_first_letter(decision.text),
                        *list_choice_labels(decision.menu(), MAX_LISTED_CHOICES),
                        link=None if decision.private else form_url,
                    )
                case Battle() as battle:
                    yield PendingAction(
                        f"{capitalize_first_letter(battle.text)}: fight it, and tell the umpire the result",
                        link=self._build_battle_url(battle.key, reply_token),
                    )
        if (open_round := find_open_round(replay.waiting.values())) and player in open_round.options:
            report_url = self._build_url("report", _format_fragment(reply_token))
            yield PendingAction("Play whom you like, and report each game", link=report_url)

    def _list_order_examples(self, menu: Menu) -> list[str]:
        return list_choice_labels(menu, 2)[0]

    def _build_form_url(self, player: str, reply_token: str | None) -> str | None:
        return self._build_url("orders", f"?player={quote(player)}{_format_fragment(reply_token)}")

    def _build_battle_url(self, battle_key: str, reply_token: str | None) -> str | None:
        sheet_path = TurnView(self.replay.rules, self.replay.turns[-1]).battles[battle_key].path
        return self._build_url(sheet_path, _format_fragment(reply_token))

    def _format_deadline(self, player: str) -> str | None:
        """Return the text of the deadline for the pending questions of `player`, or else of the turn's next deadline,
        or None if there is none.

        A battle may have a later deadline than a decision.
        """
        player_deadlines = [
            deadline
            for key, deadline in get_deadlines(self.replay).items()
            if is_pending_for(self.replay.waiting.get(key), player)
        ]
        next_deadline = find_next_deadline(self.replay)
        return (
            str(player_deadlines[0] if player_deadlines and next_deadline not in player_deadlines else next_deadline)
            if player_deadlines or next_deadline
            else None
        )

    def _format_subject_summary(self, headline: str | None, has_pending_actions: bool) -> str:
        if self.is_reminder:
            return "the turn is waiting for you"
        if self.replay.state == "over":
            return "the campaign is over"
        return (
            "orders are wanted"
            if has_pending_actions and self.replay.state == "open"
            else self._format_headline(headline, has_pending_actions)
        )

    def _format_headline(self, chronicle_headline: str | None, has_pending_actions: bool) -> str:
        return chronicle_headline or "the campaign begins"

    def _list_map_events(self) -> Sequence[Event]:
        return self.reported_turn.public_events if self.reported_turn else ()

    def _build_url(self, path: str, query: str = "") -> str | None:
        site_url = self.replay.campaign.site_url
        return site_url and site_url + get_page_file(path) + query

    @cached_property
    def map_png(self) -> bytes:
        """The PNG image of the map in the messages. It is empty unless the scene's board has `is_worth_drawing` set."""
        scene = self.replay.rules.scene(self.current_position, self._list_map_events())
        if not scene.board.is_worth_drawing:
            return b""
        output = BytesIO()
        self._render_map(scene).quantize(256).save(output, "PNG")  # A palette reduces the size to a third.
        return output.getvalue()

    def _render_map(self, scene: Scene) -> Image.Image:
        """Return `scene` as an RGB image."""
        png = maps.render_png(scene, Theme(self.replay).player_styles, self.replay.campaign.title, MAP_WIDTH_PIXELS)
        return Image.open(BytesIO(png)).convert("RGB")

    def build_deduplication_key(self, player: str) -> str:
        """Return a key that changes for a report when the turn has new events, and for a reminder also each day.

        In a scheduled campaign it also changes with the questions pending for `player`, which needs no new event.
        """
        event_count = len(self.reported_turn.events) if self.reported_turn else 0
        stage = f"{self.turn_number} {self.replay.state} {event_count}"
        if self.replay.campaign.schedule:
            stage = " ".join(
                [stage, *(key for key, question in self.replay.waiting.items() if is_pending_for(question, player))]
            )
        return f"reminder {stage} {self.today}" if self.is_reminder else f"report {stage}"


def preload_map_images(builders: Iterable[TurnReportBuilder]) -> None:
    """Compute and cache the `map_png` of each of `builders`, in parallel: rasterizing one takes seconds."""
    with ThreadPoolExecutor(min(os.process_cpu_count() or 1, MAX_WORKER_COUNT)) as executor:
        list(executor.map(lambda builder: builder.map_png, dict.fromkeys(builders)))


def _format_fragment(reply_token: str | None) -> str:
    return f"#{reply_token}" if reply_token else ""


def list_choice_labels(menu: Menu, max_count: int) -> tuple[list[str], int]:
    labels = [
        option.label.replace(AMOUNT_PLACEHOLDER, str(option.amount[1]) if option.amount else "")
        for option in menu.options
    ]
    labels = [label.replace(TEXT_PLACEHOLDER, "(in your own words)") for label in labels]
    return labels[:max_count], len(labels[max_count:])
