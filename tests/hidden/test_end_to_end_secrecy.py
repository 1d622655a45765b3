"""Two unattended campaigns that differ only in what the `READERS` cannot know show them and the public the same bytes.

Ann plays by mail and is also the umpire, Bob plays on Discord, and Cyd by mail.
The comparison ends when a difference comes in sight, or when only one campaign waits for a battle, which is public.
The notice that a result needs the umpire is exempt: it names nothing, but is sent once for each such battle.
Set FASTI_SECRECY_SEEDS to other seeds, separated by spaces, for a wider search.
"""

import hashlib
import json
import os
import random
import re
import shutil
from contextlib import closing
from io import BytesIO
from itertools import takewhile, zip_longest
from typing import Any, NamedTuple

import pytest
from PIL import Image

from journal import api
from journal.hidden.links import get_link_keys
from journal.inbox.reply_tokens import REPLY_TOKEN_PATTERN
from tests.discord.fake_discord import BOT_ID, CLUB_ID, TOKEN, FakeDiscord
from tests.hidden.campaign_pairs import (
    VARIED_PLAYERS,
    build_campaign_pair,
    build_probe_orders,
    choose_orders,
    is_secret_kept,
)
from tests.hidden.campaigns import play_bot_turns
from tests.hidden.channels import MemoryMail, write_scheduled_campaign
from tests.hidden.private_pages import decrypt_private_page
from tests.hidden.remotes import add_remote
from tests.mail.builders import run_git
from tests.scheduler.helpers import get_plain_body, set_up_workflow
from tests.site.checks import contents
from tests.support import run_fasti, write_file

pytestmark = pytest.mark.slow

SEEDS = [int(seed) for seed in os.environ.get("FASTI_SECRECY_SEEDS", "28").split()]
"""In seed 28 Ann fights Bob, and in one variant Xan also fights Yve."""
READERS = ("ann", "bob", "cyd")
BOB_USER_ID = "12"
_RANDOM_TEXT_PATTERN = re.compile(rf"{REPLY_TOKEN_PATTERN.pattern}|AGE-SECRET-KEY-1\w+")


class Observation(NamedTuple):
    replay: Any
    """The true replay after a run."""
    data: dict[str, Any]
    """All that the `READERS` and the public can read, by medium."""
    secret_mail: str
    """The latest mail to Xan, which must differ."""


class UnattendedCampaign:
    """The variant numbered `variant` of the random campaign `seed`, whose runs behave as on GitHub.

    Bots play `shared_turn_count` turns first. If there are any, the variants are equal until then and the journal is
    one turn behind. Otherwise the starting forces differ too, and nothing is published.
    """

    def __init__(self, directory, monkeypatch, seed, variant, shared_turn_count):
        self.directory, self.monkeypatch, self.seed, self.variant = directory, monkeypatch, seed, variant
        campaign = build_campaign_pair(seed)[0 if shared_turn_count else variant]
        campaign["house_rules"]["hidden"]["journal_delay"] = 1 if shared_turn_count else "end"
        campaign |= {"id": "pair", "umpire": {"plays": "ann"}}
        write_scheduled_campaign(directory, campaign, ["ann", "cyd", *VARIED_PLAYERS])
        if shared_turn_count:
            play_bot_turns(directory, shared_turn_count, seed)
        write_file(directory / "private/discord.yaml", {"channel": CLUB_ID, "players": {"bob": BOB_USER_ID}})
        self.mail, self.discord, self.remote = MemoryMail(monkeypatch), FakeDiscord(), add_remote(directory)
        monkeypatch.setenv("XDG_DATA_HOME", str(directory.with_name("data")))
        monkeypatch.setenv("FASTI_DISCORD_API", self.discord.url)
        monkeypatch.setenv("FASTI_DISCORD_TOKEN", TOKEN)
        monkeypatch.setattr("journal.seals.unsealed_dice.get_draw_factory", self._get_draw_factory)
        self._set_commit_time()
        self.key = set_up_workflow(directory, self.remote).key

    def close(self):
        self.discord.server.shutdown()
        self.discord.server.server_close()

    def iter_observations(self):
        """Play one turn, and yield an `Observation` after each run."""
        yield (observation := self._run_and_observe(should_build=False))
        self._send_orders(observation.replay, self.variant)
        yield (observation := self._run_and_observe(days=8))
        if observation.replay.state == "waiting":
            self._send_battle_reports(observation.replay)
            yield (observation := self._run_and_observe())
        if observation.replay.state == "waiting":  # Some rules need more than the winner, and neutrals do not report.
            api.advance(self.directory, api.Cover(battles=True))
            yield self._run_and_observe()

    def _get_draw_factory(self, campaign, turn_number):
        return lambda key: random.Random(f"{self.seed}/{turn_number}/{key}").randrange

    def _set_commit_time(self):
        for name in ("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"):
            self.monkeypatch.setenv(name, self.mail.now.isoformat())

    def _send_text(self, player, text):
        if player == "bob":
            self.discord.add_message(BOB_USER_ID, text)
        else:
            self.mail.reply_as(player, text)

    def _send_orders(self, replay, variant):
        """Send an illegal order sheet for Ann and Bob, and then a legal one for everybody. In variant 1 Xan writes
        three times, Yve not at all, and the umpire's note goes to Xan instead of Yve.
        """
        probes = build_probe_orders(replay.position)
        for player in ("ann", "bob"):
            self._send_text(player, format_orders(random.Random(f"{self.seed}/{replay.current.number}").choice(probes)))
        silent_players = ["yve"] * variant
        for player in (player for player in replay.position.survivors if player not in silent_players):
            orders = choose_orders(replay, player, self.seed, VARIED_PLAYERS, variant)
            for probe in probes[:2] if variant and player == "xan" else ():
                self._send_text(player, format_orders(probe))
            self._send_text(player, format_orders(orders))
        api.add_private_note(self.directory, "xan" if variant else "yve", "A spy has come in.")
        for text in ("status", "standings", "map"):
            self._send_text("bob", text)
            self.discord.mention_bot(BOB_USER_ID, text)

    def _send_battle_reports(self, replay):
        """Have Ann report a battle of others, and both sides of each battle report that the first won."""
        self._send_text("ann", "Xan beat Yve.")
        self._send_text("bob", "status")
        for battle in replay.waiting.values():
            place = replay.position.names.get_display_name(battle.key.split("/")[1], "place")
            for player, verb in zip(battle.sheet.players, ("won", "lost"), strict=False):
                if player in replay.position.players:
                    self._send_text(player, f"I {verb} at {place}.")

    def _run_and_observe(self, *, should_build=True, **delay):
        with self.monkeypatch.context() as context:
            context.setenv("FASTI_KEY", self.key)
            context.setenv("GITHUB_ACTIONS", "true")
            context.setenv("GITHUB_OUTPUT", str(output_path := write_file(self.directory.with_name("outputs"), "")))
            self._set_commit_time()
            log = [self.mail.run_scheduler(self.directory, **delay), run_fasti("check", self.directory)]
            log += [run_fasti("build", self.directory)] if should_build else []
        self.discord.now = self.mail.now
        campaign = api.open_sound(self.directory)
        data = {"log": [*log, output_path.read_text()], "remote": self._list_remote_data()}
        data |= self._list_messages() | self._list_command_results(campaign)
        data |= self._read_site(campaign) if should_build else {}
        return Observation(campaign.replay, data, mask_random_text(get_plain_body(self.mail.sent["xan"][-1])))

    def _list_remote_data(self):
        """Return the remote's log, the name and size of each file, and the content of each but the record's."""
        entries = [line.decode().split() for line in run_git(self.remote, "ls-tree", "-rl", "main").splitlines()]
        return [
            run_git(self.remote, "log", "--format=%an %ad %B", "--name-status").decode(),
            *(
                (name, size, name.endswith((".age", "commitments.json", "schedule.yml")) or blob_id)
                for *_, blob_id, size, name in entries
            ),
        ]

    def _list_messages(self):
        mails = [
            [
                message["Subject"],
                *(mask_random_text(part.get_content()) for part in message.walk() if not part.is_multipart()),
            ]
            for recipient in (*READERS, "umpire")
            for message in self.mail.sent.get(recipient, ())
            if not message["Subject"].endswith("a result needs an umpire")
        ]
        posts = [
            [channel_id, mask_random_text(message["content"]), *(item["size"] for item in message["attachments"])]
            for channel_id, messages in sorted(self.discord.messages.items())
            for message in messages
            if message["author"]["id"] == BOT_ID
        ]
        return {"mail": mails, "discord": [*posts, dict(self.discord.files)]}

    def _list_command_results(self, campaign):
        players = [player for player in READERS if player in campaign.replay.position.players]
        commands = [*(f"status --player {player} --json --uncover" for player in players), "status", "check"]
        commands += ["schedule --json", "mail results"]
        with api.CampaignSession().activate():
            return {"commands": [run_fasti(*command.split(), self.directory) for command in commands]}

    def _read_site(self, campaign):
        files, link_keys = contents(site_directory := self.directory / "site"), get_link_keys(campaign)
        ciphertext_sizes = [len(files.pop(name)) for name in list(files) if re.fullmatch(r"me/.*\.js", name)]
        players = [player for player in READERS if player in campaign.replay.position.players]
        return {
            "site": [ciphertext_sizes, *sorted(files.items())],
            "private pages": [decrypt_private_page(site_directory, link_keys[player]) for player in players],
        }


def format_orders(orders):
    return "".join(f"{key}: {json.dumps(value)}\n" for key, value in (orders or {"hold": True}).items())


def mask_random_text(content):
    return _RANDOM_TEXT_PATTERN.sub("", content) if isinstance(content, str) else content


def rasterize_digest(svg, width, font_paths):
    """Return a PNG whose pixels are a hash of `svg`, which determines the real image. It is much faster than resvg."""
    pixels = hashlib.shake_256(svg.encode()).digest(3 * 32)
    Image.frombytes("RGB", (32, 1), pixels).convert("RGBA").save(output := BytesIO(), "PNG")
    return output.getvalue()


@pytest.fixture(autouse=True)
def _stub_rasterizer(monkeypatch, tmp_path):
    monkeypatch.setattr("journal.maps.export.run_rasterizer", rasterize_digest)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))  # The stub's images must not reach other tests.


def list_observation_pairs(tmp_path, monkeypatch, seed):
    """Play both variants in one path, and return their `Observation` pairs while the readers cannot tell them apart."""
    runs, shared_turn_count = [], seed % 2
    for variant in (0, 1):
        with closing(UnattendedCampaign(tmp_path / "run/club", monkeypatch, seed, variant, shared_turn_count)) as run:
            runs.append(list(run.iter_observations()))
        shutil.move(tmp_path / "run", tmp_path / f"variant-{variant}")
    if not all(is_secret_kept(run[-1].replay, VARIED_PLAYERS, set()) for run in runs):
        return []
    return list(takewhile(lambda pair: pair[0].replay.state == pair[1].replay.state, zip(*runs, strict=False)))


@pytest.mark.parametrize("seed", SEEDS)
def test_readable_data_is_independent_of_distant_players(tmp_path, monkeypatch, seed):
    pairs = list_observation_pairs(tmp_path, monkeypatch, seed)
    for first, second in pairs:
        for medium in first.data:
            for first_item, second_item in zip_longest(first.data[medium], second.data[medium]):
                assert first_item == second_item, medium
    assert len(pairs) > 1, "The variants of this seed can be told apart. Choose another."
    assert pairs[-1][0].secret_mail != pairs[-1][1].secret_mail
