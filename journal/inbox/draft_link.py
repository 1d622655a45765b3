"""The link to the order form, filled in with what was understood from a player's message."""

import json
from base64 import urlsafe_b64encode
from collections.abc import Mapping, Sequence
from urllib.parse import quote

from engine.kernel.answer_formatting import find_selections
from engine.kernel.menus import Selection
from journal.inbox.reports import Reading
from journal.inbox.slots import get_pending_decisions
from journal.site.order_form import build_form_menus
from journal.site.urls import get_page_file
from journal.storage.deadlines import AnyReplay
from journal.storage.yaml.document import parse_document


def build_draft_link(
    replay: AnyReplay, player: str, reading: Reading | None, reply_token: str | None, personal_link: str | None = None
) -> str | None:
    """Return the URL of the order form of `player`, prefilled from `reading`, or None if `replay` has no site URL, no
    current turn or no form for `player`.

    `reading` and `reply_token` are in the URL fragment, which a browser does not send to the server. If `personal_link`
    is given, the form is on that private page. For a double-blind campaign without it, return None.
    """
    site_url, turn = replay.campaign.site_url, replay.current
    if not (site_url and turn and player in turn.before.players) or (replay.is_hidden and not personal_link):
        return None
    if not (form_menus := build_form_menus(replay.rules, turn, player, include_private=False)):
        return None
    answers, decisions = reading.answers if reading else {}, get_pending_decisions(replay, player)
    selections = {
        menu.key: find_selections(decisions[menu.key], answers[menu.key])
        for menu in form_menus
        if menu.key and menu.key in answers
    }
    if reading and reading.sheet:
        selections["orders"] = find_selections(form_menus[0].menu, parse_document(reading.sheet.encode(), "").data)
    draft = f"draft={_encode_draft(player, turn.number, selections)}" if any(selections.values()) else None
    fragment = "&".join(filter(None, (reply_token, draft)))
    if personal_link:
        return "&".join(filter(None, (personal_link, "page=orders", fragment)))
    return f"{site_url}{get_page_file('orders')}?player={quote(player)}{'#' if fragment else ''}{fragment}"


def _encode_draft(player: str, turn_number: int, selections: Mapping[str, Sequence[Selection]]) -> str:
    """Return `player`, `turn_number` and the `selections` by menu key as the Base64url JSON that
    `FormUtils.decodeDraft` reads.
    """
    entries = {
        key: [(selection.option.label, selection.amount, selection.text) for selection in menu_selections]
        for key, menu_selections in selections.items()
    }
    draft = {"player": player, "turn": turn_number, "selections": entries}
    return urlsafe_b64encode(json.dumps(draft, separators=(",", ":")).encode()).decode().rstrip("=")
