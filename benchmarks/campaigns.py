"""Creation of bot-played benchmark campaigns, each with `site_url`, a commit per turn, a remote and a roster."""

import shutil
import tempfile
from dataclasses import dataclass
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from pathlib import Path

from ruamel.yaml import YAML

from benchmarks.workspace import Workspace

ROMAN_TURNS_PER_YEAR = 7
_HOSTING_KEYS = "site_url: https://club.example/journal/\numpire: {github: umpire}\n"


@dataclass(frozen=True)
class Game:
    """The configuration of a simulated game. It is simulated once, and each `Campaign` holds its first turns."""

    name: str
    player_count: int
    years: int
    rule_options: tuple[str, ...] = ()

    def get_directory(self, workspace: Workspace) -> Path:
        return workspace.directory / f"game-{self.name}-{self.player_count}"

    def simulate_turns(self, workspace: Workspace) -> None:
        options = "--players", self.player_count, "--years", self.years, *self.rule_options
        workspace.run_command("fasti", "simulate", self.get_directory(workspace), *options)


@dataclass(frozen=True)
class Campaign:
    workspace: Workspace
    game: Game
    turn_count: int

    @property
    def label(self) -> str:
        return f"{self.game.name}, {self.game.player_count} players, {self.turn_count} turns"

    @property
    def name(self) -> str:
        return f"{self.game.name}-{self.game.player_count}-{self.turn_count}"

    @property
    def directory(self) -> Path:
        return self.workspace.directory / self.name

    @property
    def site_directory(self) -> Path:
        return self.directory / "site"

    def run_fasti(self, command: str, *options: object):
        return self.workspace.run_command("fasti", *command.split(), self.directory, *options, cache_name=self.name)

    def start_fasti(self, command: str, *options: object, **process_options):
        arguments = "fasti", command, self.directory, *options
        return self.workspace.start_command(*arguments, cache_name=self.name, text=True, **process_options)

    def run_git(self, *arguments: object, **process_options) -> None:
        self.workspace.run_command("git", "-C", self.directory, *arguments, **process_options)

    def list_simulated_turns(self) -> list[Path]:
        return sorted(self.game.get_directory(self.workspace).glob("turns/[0-9]*"))

    def list_players(self) -> list[str]:
        return list(YAML(typ="safe").load(self.directory / "turns/campaign.yaml")["players"])

    def create_repository(self) -> None:
        """Create `directory` as a git repository with `turn_count` closed turns and an untracked mail roster, and clone
        it to a bare repository beside it, which becomes `origin`.
        """
        self.directory.mkdir()
        self.run_git("init", "--initial-branch=main")
        with tempfile.TemporaryFile() as stream:
            stream.write(self._format_history())
            stream.seek(0)
            self.run_git("fast-import", stdin=stream)
        self.run_git("reset", "--hard")
        self.run_git("clone", "--bare", ".", remote_directory := f"{self.directory}.git")
        self.run_git("remote", "add", "--fetch", "origin", remote_directory)
        self.run_git("branch", "--set-upstream-to=origin/main")
        addresses = "".join(f"  {player}: {player}@club.example\n" for player in self.list_players())
        (self.directory / "private").mkdir()
        (self.directory / "private/mail.yaml").write_text(f"umpire: umpire@club.example\nplayers:\n{addresses}")

    def _format_history(self) -> bytes:
        """Return a `git fast-import` stream with a commit for the set-up and one for each turn."""
        game_directory = self.game.get_directory(self.workspace)
        path_groups = [
            game_directory.glob("turns/*.*"),
            *(turn.rglob("*.*") for turn in self.list_simulated_turns()[: self.turn_count]),
        ]
        commits = [
            {path.relative_to(game_directory).as_posix(): path.read_bytes() for path in paths} for paths in path_groups
        ]
        commits[0]["turns/campaign.yaml"] += _HOSTING_KEYS.encode()
        commits[0][".gitignore"] = b"/site/\n/private/\n"
        chunks = []
        for index, files in enumerate(commits):
            timestamp = 1_700_000_000 + index * 86_400
            chunks.append(b"commit refs/heads/main\ncommitter Umpire <umpire@club.example> %d +0000\n" % timestamp)
            chunks.append(b"data 4\nTurn\n")
            for name, content in files.items():
                chunks.append(b"M 100644 inline %s\ndata %d\n%s\n" % (name.encode(), len(content), content))
        return b"".join(chunks)

    def write_mails(self, mail_count: int) -> Path:
        """Write `mail_count` mails with the bots' orders for the turn after `turn_count`, and return their directory.
        The directory's previous contents are deleted.
        """
        next_turn, players = self.list_simulated_turns()[self.turn_count], self.list_players()
        shutil.rmtree(mail_directory := self.workspace.directory / "mails", ignore_errors=True)
        mail_directory.mkdir()
        for index in range(mail_count):
            player = players[index % len(players)]
            orders_path = next_turn / f"orders/{player}.yaml"
            message = EmailMessage()
            message["From"], message["To"] = f"{player}@club.example", "umpire@club.example"
            message["Subject"], message["Date"] = "Orders", formatdate()
            message["Message-ID"] = make_msgid(domain="club.example")
            order_text = orders_path.read_text() if orders_path.exists() else ""
            message.set_content(f'{order_text}proclamation: "Onward, for time {index}"\n')
            (mail_directory / f"{index:04}.eml").write_bytes(bytes(message))
        return mail_directory
