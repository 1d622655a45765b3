"""The bot's posts in the club's channel. They are built only from what the public may see."""

from collections.abc import Iterator
from dataclasses import replace

from engine.kernel.battles import Battle
from engine.kernel.open_rounds import find_open_round
from engine.kernel.public_projection import PublicReplay
from engine.kernel.text import capitalize_first_letter
from journal.discord.config import load_state
from journal.inbox import outbox
from journal.inbox.channel import OutgoingMessage
from journal.pending_inputs import Viewer, get_turn_state, list_pending_inputs, project_campaign_for_viewer
from journal.site.urls import get_page_file
from journal.storage.campaign import Campaign
from journal.storage.deadlines import AnyReplay

COMMANDS = ("status", "map", "standings")

_MAP_WIDTH_PIXELS = 1400


def list_due_posts(campaign: Campaign) -> list[OutgoingMessage]:
    """Return the unsent posts of `campaign`, built from its public projection: one for the turn's current stage, and
    the reply to each command. The first post of a turn also has the map and the latest public turn's headline.
    """
    delivery_state, campaign = outbox.load_delivery_state(campaign), campaign.project_for_public()
    replay = campaign.replay
    battle_keys = sorted(key for key, item in replay.waiting.items() if isinstance(item, Battle) and not item.private)
    turn_key, posts = f"turn {replay.current.number if replay.current else len(replay.complete_turns) + 1} ", []
    post = _create_post(campaign, f"{turn_key}{replay.state} {outbox.compute_digest(' '.join(battle_keys))}", "")
    if not delivery_state.may_have_sent(post.key):
        prefix, lines = _create_post(campaign, turn_key, "").key, list(_iter_status_lines(campaign, Viewer.PUBLIC))
        if not any(key.startswith(prefix) and delivery_state.may_have_sent(key) for key in delivery_state.records):
            post, lines = (
                replace(post, image=_render_map(replay)),
                [*_iter_headline(replay), *_iter_delay_notice(replay), *lines],
            )
        posts.append(replace(post, text="\n".join(lines)))
    return posts + [
        build_command_reply(campaign, command, message_id)
        for command, message_id in load_state(campaign).commands.items()
        if not delivery_state.may_have_sent(_create_post(campaign, f"answer {message_id}", "").key)
    ]


def build_command_reply(
    campaign: Campaign, command: str, message_id: str, player: str | None = None
) -> OutgoingMessage:
    """Return the post that answers `command`, one of `COMMANDS`, for `campaign`. `message_id` is the id of the message
    that gave the command, and determines the post's deduplication key.

    In a double-blind campaign, the answer has only what `player` knows or, if that is None, what is public.
    """
    viewer = player if player and campaign.replay.is_hidden else Viewer.PUBLIC
    replay, key = (campaign := project_campaign_for_viewer(campaign, viewer)).replay, f"answer {message_id}"
    if command == "map":
        return replace(_create_post(campaign, key, "\n".join(_iter_delay_notice(replay))), image=_render_map(replay))
    if command == "status":
        return _create_post(campaign, key, "\n".join(_iter_status_lines(campaign, viewer)))
    has_scores = not isinstance(replay, PublicReplay) or replay.is_start_published
    lines = (
        f"{replay.position.names.get_display_name(line.player, 'player')}: {line.score} ({line.summary})"
        for line in (replay.rules.standings(replay.position) if has_scores else ())
    )
    return _create_post(campaign, key, "\n".join([*_iter_delay_notice(replay), *lines]))


def _iter_delay_notice(replay: AnyReplay) -> Iterator[str]:
    """Yield a sentence that says which turn's position `replay` shows, or that the starting position is secret. Yield
    nothing unless `replay` is a `PublicReplay`.
    """
    if not isinstance(replay, PublicReplay):
        return
    if replay.complete_turns:
        yield f"This is the news of turn {replay.complete_turns[-1].number}. Later turns are still secret."
    else:
        yield "This is how the campaign began." if replay.is_start_published else "Forces and scores are still secret."


def _create_post(campaign: Campaign, key: str, text: str) -> OutgoingMessage:
    subject = f"{campaign.replay.campaign.title}: {get_turn_state(campaign.replay).summary}"
    return OutgoingMessage(player=None, deduplication_key=f"post {key}", subject=subject, text=text)


def _iter_headline(replay: AnyReplay) -> Iterator[str]:
    from journal.site.chronicle_text import render_chronicle_text  # Deferred: it imports the templates.

    if replay.complete_turns:
        yield render_chronicle_text(replay, replay.complete_turns[-1], None).headline


def _iter_status_lines(campaign: Campaign, viewer: Viewer | str) -> Iterator[str]:
    turn_state = get_turn_state(campaign.replay)
    inputs = [item for item in list_pending_inputs(campaign, viewer) if not item.is_in]
    for item in inputs:
        if isinstance(item.question, Battle):
            yield f"To fight: {capitalize_first_letter(item.question.text)}."
    if find_open_round(campaign.replay.waiting.values()):
        yield "Play whom you like, and mention me with each result."
    public_inputs = [item for item in inputs if item.question or item.kind == "orders"]
    if players := list(dict.fromkeys(player for item in public_inputs for player in item.players)):
        yield f"Waiting for {turn_state.format_player_names(players)}."
    if turn_state.deadline:
        yield f"Deadline: {turn_state.deadline}."
    if site_url := campaign.replay.campaign.site_url:
        yield f"The journal: {site_url}{get_page_file('')}"


def _render_map(replay: AnyReplay) -> bytes:
    from journal import maps  # Deferred, with the theme: the renderer is slow to import.
    from journal.site.theme import Theme

    last_turn = replay.complete_turns[-1] if replay.complete_turns else None
    events = (last_turn.events if replay.viewer else last_turn.public_events) if last_turn else ()
    scene = replay.rules.scene(replay.position, events)
    return maps.render_png(scene, Theme(replay).player_styles, replay.campaign.title, width=_MAP_WIDTH_PIXELS)
