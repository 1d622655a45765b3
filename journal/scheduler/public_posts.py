"""The step of a run that posts in the club's Discord channel."""

from collections.abc import Callable

from engine.kernel.text import format_count
from journal.discord.channel import DiscordChannel, PublicChannel
from journal.discord.posts import list_due_posts
from journal.inbox.delivery import Delivery, deliver_messages
from journal.loader import open_sound
from journal.scheduler.run_state import RunState
from journal.storage.turn_close import find_unclosed_turn


def send_public_posts(state: RunState, checkpoint: Callable[[], object] | None) -> Delivery:
    """Send the Discord posts that are due, add a remark to `state` if any was sent, and return the delivery result.

    The result is empty if no public channel is configured or a turn is waiting to be closed. `checkpoint` is passed to
    `deliver_messages`.
    """
    config = next((channel.config for channel in state.channels if isinstance(channel, DiscordChannel)), None)
    if not (config and config.channel):
        return Delivery()
    campaign = open_sound(state.campaign.directory)
    if find_unclosed_turn(campaign.replay):
        return Delivery()
    channels = [PublicChannel(campaign, config)]
    delivery = deliver_messages(campaign, channels, list_due_posts(campaign), state.now, checkpoint=checkpoint)
    if sent_count := sum(post.fate == "sent" for post in delivery.mails):
        state.remarks.append(f"Posted {format_count(sent_count, 'message')} in the club's Discord channel.")
    return delivery
