"""The raider, set up from the manual and played to its end as GitHub would run it. Ann never sends orders."""

import os
from datetime import timedelta

import pytest

from journal import api
from journal.inbox.reply_tokens import REPLY_TOKEN_PATTERN
from tests.hidden.campaigns import RECIPES
from tests.hidden.private_pages import decrypt_private_page
from tests.hidden.remotes import SECRET_WORDS, add_remote, assert_remote_is_secret, read_turn_files, use_new_computer
from tests.mail.builders import run_checked, run_git, update_yaml
from tests.mail.servers import PASSWORD
from tests.scheduler.helpers import START_TIME, build_reply, clone_repository, get_plain_body, set_up_workflow
from tests.site.checks import contents
from tests.support import write_file

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not hasattr(os, "fork"), reason="Each job is a forked process"),
    pytest.mark.filterwarnings("ignore:.*use of fork.*:DeprecationWarning"),
    pytest.mark.usefixtures("disabled_map_rendering"),
]


class RaiderSimulation:
    """The umpire's `laptop`, its `remote`, and the jobs of the workflows, each in a new clone with an empty home."""

    def __init__(self, tmp_path, mail_servers, **overrides):
        self.laptop, self.mail_servers, self.now = tmp_path / "laptop", mail_servers, START_TIME
        # The raider halts, since the dice that decide an evasion, and so whether there is a battle, are not seeded.
        recipe = RECIPES["The raider"].replace("raider: evade", "raider: halt")
        campaign_path = write_file(self.laptop / "turns/campaign.yaml", recipe)
        update_yaml(campaign_path, lambda data: data.update(site_url="https://example.org/raider/", **overrides))
        addresses = {player: f"{player}@example.org" for player in ("ann", "bob")}
        write_file(self.laptop / "private/mail.yaml", mail_servers.settings | {"players": addresses})
        self.remote = add_remote(self.laptop)
        run_checked("publish", self.laptop)
        self.workflow = set_up_workflow(self.laptop, self.remote)

    def run_job(self, command="run", **delay):
        """Advance the clock, run `command`, and return its home directory. Assert that it passes and that, until the
        salts are published, neither its log nor the remote has a secret.
        """
        self.now += timedelta(hours=1, **delay)
        job = self.workflow.start_job(self.now, command=command)
        result = self.workflow.wait_for_job(job)
        assert result.code == 0, result.output
        log = result.output.replace(str(job[1]), "").lower()
        assert not any(word in log for word in ("@", PASSWORD, "age-secret-key")) and not REPLY_TOKEN_PATTERN.search(
            log
        )
        if not run_git(self.remote, "ls-tree", "main", "record/salts.json"):
            assert [word for word in (*map(bytes.decode, SECRET_WORDS), "ann ", "bob", "ajax") if word in log] == []
            assert_remote_is_secret(self.remote)
        return job[1]

    def build_private_page(self, player):
        """Check and build, assert that the site has no secret, and return the page that the link in the latest report
        to `player` opens, as text.
        """
        self.run_job("check")
        files = contents(site_directory := self.run_job("build") / "site")
        for word in (b"achilles", b"exeter", b"zanzibar", self.workflow.key.lower().encode()):
            assert [name for name, data in files.items() if word in data.lower() and "me/" not in name] == []
        report = next(text for text in reversed(self.list_texts(player)) if "#key=" in text)
        return str(decrypt_private_page(site_directory, report.partition("#key=")[2][:74]))

    def list_texts(self, name):
        return [get_plain_body(message) for message in self.mail_servers.list_sent_to(f"{name}@example.org")]

    def send_reply(self, name, text):
        reply = build_reply(self.mail_servers.list_sent_to(f"{name}@example.org")[-1], text)
        self.mail_servers.deliver_message(reply, received_at=self.now + timedelta(minutes=5))


def play_raider(tmp_path, mail_servers, turn_count, **overrides):
    game = RaiderSimulation(tmp_path, mail_servers, turns=turn_count, **overrides)
    game.run_job()

    # The laptop is behind the remote when it adds a note, and Bob's order must survive the merge.
    game.send_reply("bob", "Ajax to a6")
    game.run_job()
    run_checked("note", "--player", "ann", "Zanzibar is neutral.", game.laptop)
    run_checked("publish", game.laptop)
    assert "Ann" in run_checked("run", game.laptop, "--dry-run", "--uncover", "--now", game.now.isoformat()).output
    game.run_job(days=7)
    assert any("Zanzibar" in text for text in game.list_texts("ann"))
    assert "Zanzibar" in game.build_private_page("ann")

    battle_count = 0
    for _ in range(turn_count - 1):
        api.take_in_remote(game.laptop)
        raider = api.open_sound(game.laptop).replay.position.armies.get("ann-raider")
        game.send_reply("bob", f"Ajax to {raider.at}" if raider and not battle_count else "Give no new orders")
        game.run_job(days=7)
        if "&page=battles" in game.list_texts("bob")[-1]:
            battle_count += 1
            game.send_reply("bob", "I won.")
            game.send_reply("ann", "I lost.")
            game.run_job()

    assert battle_count
    with use_new_computer(tmp_path):
        report = api.check(clone := clone_repository(game.remote))
    assert (report.is_proved, report.state, report.complete) == (True, "over", turn_count)
    api.take_in_remote(game.laptop)
    assert read_turn_files(game.laptop) == read_turn_files(clone)


def test_sealed_raider_runs_unattended_and_is_proved_without_a_key(tmp_path, mail_servers):
    play_raider(tmp_path, mail_servers, 4, sealed=True, id="raider")
