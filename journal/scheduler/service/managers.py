"""The service managers of Linux, macOS and Windows: their definition files and their commands."""

import getpass
import os
import plistlib
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar
from xml.etree import ElementTree

import platformdirs

from journal.errors import Trouble

RESTART_DELAY_SECONDS = 60
STOP_TIMEOUT_SECONDS = 120
"""The time allowed for a run in progress to finish when the service is stopped."""

_TASK_NAMESPACE = "http://schemas.microsoft.com/windows/2004/02/mit/task"


@dataclass(frozen=True)
class ServiceManager(ABC):
    """An operating system's manager for the service called `name`."""

    name: str
    title: ClassVar[str]

    @property
    @abstractmethod
    def definition_path(self) -> Path: ...

    @abstractmethod
    def render_definition(self, command: Sequence[str], environment: Mapping[str, str]) -> bytes: ...

    @abstractmethod
    def start_service(self) -> None:
        """Register the file at `definition_path`, and start the service, replacing any running instance."""

    @abstractmethod
    def remove_service(self) -> None:
        """Stop and unregister the service. The caller deletes the file at `definition_path`."""


class Systemd(ServiceManager):
    title = "systemd"

    @property
    def definition_path(self) -> Path:
        config_directory = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
        return config_directory / "systemd" / "user" / f"{self.name}.service"

    def render_definition(self, command: Sequence[str], environment: Mapping[str, str]) -> bytes:
        # Variables are expanded in the arguments, but not in the path of the executable.
        words = [command[0], *(argument.replace("$", "$$") for argument in command[1:])]
        lines = [
            "[Unit]",
            "Description=Fasti campaign runs",
            "\n[Service]",
            f"ExecStart={' '.join(map(_quote_unit_word, words))}",
            *(f"Environment={_quote_unit_word(f'{key}={value}')}" for key, value in environment.items()),
            "Restart=on-failure",
            f"RestartSec={RESTART_DELAY_SECONDS}",
            "KillMode=mixed",  # SIGTERM goes to Fasti alone, so a git command in progress finishes.
            f"TimeoutStopSec={STOP_TIMEOUT_SECONDS}",
            "\n[Install]",
            "WantedBy=default.target\n",
        ]
        return os.fsencode("\n".join(lines))

    def start_service(self) -> None:
        _run_command("systemctl", "--user", "daemon-reload")
        _run_command("systemctl", "--user", "enable", self.definition_path.name)
        _run_command("systemctl", "--user", "restart", self.definition_path.name)

    def remove_service(self) -> None:
        _run_command("systemctl", "--user", "disable", "--now", self.definition_path.name)


class Launchd(ServiceManager):
    title = "launchd"

    @property
    def definition_path(self) -> Path:
        return Path.home() / "Library" / "LaunchAgents" / f"{self.name}.plist"

    def render_definition(self, command: Sequence[str], environment: Mapping[str, str]) -> bytes:
        return plistlib.dumps(
            {
                "Label": self.name,
                "ProgramArguments": list(command),
                "EnvironmentVariables": dict(environment),
                "RunAtLoad": True,
                "KeepAlive": {"SuccessfulExit": False},
                "ThrottleInterval": RESTART_DELAY_SECONDS,
                "ExitTimeOut": STOP_TIMEOUT_SECONDS,
            }
        )

    def start_service(self) -> None:
        was_loaded = _run_command("launchctl", "bootout", f"gui/{os.getuid()}/{self.name}", check=False)
        arguments = ("launchctl", "bootstrap", f"gui/{os.getuid()}", str(self.definition_path))
        for _ in range(STOP_TIMEOUT_SECONDS if was_loaded else 0):  # `bootout` returns before the process has exited.
            if _run_command(*arguments, check=False):
                return
            time.sleep(1)
        _run_command(*arguments)

    def remove_service(self) -> None:
        _run_command("launchctl", "bootout", f"gui/{os.getuid()}/{self.name}", check=False)  # It may not be loaded.


class TaskScheduler(ServiceManager):
    title = "Task Scheduler"

    @property
    def definition_path(self) -> Path:
        return platformdirs.user_data_path("fasti", appauthor=False) / "tasks" / f"{self.name}.xml"

    def render_definition(self, command: Sequence[str], environment: Mapping[str, str]) -> bytes:
        """Return the UTF-16 XML definition of a task that runs `command`.

        `environment` is ignored: a task inherits the user's environment, and its XML has no element for one.
        """
        user = "\\".join(filter(None, [os.environ.get("USERDOMAIN"), getpass.getuser()]))
        windowless_python = Path(command[0]).with_name("pythonw.exe")
        task = ElementTree.Element("Task", version="1.2", xmlns=_TASK_NAMESPACE)
        _append_elements(
            task,
            {
                "RegistrationInfo": {"Description": "Fasti campaign runs"},
                "Triggers": {
                    "LogonTrigger": {"UserId": user},
                    # Restarts a process that has exited. `IgnoreNew` makes it do nothing otherwise.
                    "TimeTrigger": {"StartBoundary": "2026-01-01T00:00:00", "Repetition": {"Interval": "PT10M"}},
                },
                "Principals": {"Principal": {"UserId": user, "LogonType": "InteractiveToken"}},
                "Settings": {
                    "MultipleInstancesPolicy": "IgnoreNew",
                    "DisallowStartIfOnBatteries": "false",
                    "StopIfGoingOnBatteries": "false",
                    "ExecutionTimeLimit": "PT0S",  # The default ends a task after 72 hours.
                },
                "Actions": {
                    "Exec": {
                        "Command": str(windowless_python) if windowless_python.is_file() else command[0],
                        "Arguments": subprocess.list2cmdline(command[1:]),
                    }
                },
            },
        )
        return bytes(ElementTree.tostring(task, encoding="utf-16", xml_declaration=True))

    def start_service(self) -> None:
        _run_command("schtasks", "/End", "/TN", self.name, check=False)
        _run_command("schtasks", "/Create", "/TN", self.name, "/XML", str(self.definition_path), "/F")
        _run_command("schtasks", "/Run", "/TN", self.name)

    def remove_service(self) -> None:
        if _run_command("schtasks", "/Query", "/TN", self.name, check=False):
            _run_command("schtasks", "/End", "/TN", self.name, check=False)
            _run_command("schtasks", "/Delete", "/TN", self.name, "/F")


def create_service_manager(name: str) -> ServiceManager:
    """Return this operating system's manager for the service called `name`."""
    if sys.platform == "win32":
        return TaskScheduler(name)
    return Launchd(name) if sys.platform == "darwin" else Systemd(name)


def _quote_unit_word(word: str) -> str:
    """Return `word` quoted as systemd.syntax(7) describes, with its `%` specifiers escaped."""
    escapes = {"\\": "\\\\", '"': '\\"', "%": "%%", "\n": "\\n", "\r": "\\r"}
    return f'"{"".join(escapes.get(character, character) for character in word)}"'


def _append_elements(parent: ElementTree.Element, children: Mapping[str, object]) -> None:
    for tag, content in children.items():
        element = ElementTree.SubElement(parent, tag)
        if isinstance(content, Mapping):
            _append_elements(element, content)
        else:
            element.text = str(content)


def _run_command(*command: str, check: bool = True) -> bool:
    """Run `command` and return whether it succeeded.

    Raise `Trouble` if the program is missing or times out, or if it fails and `check` is true.
    """
    remedy = "You can keep `fasti run --watch` running yourself instead."
    try:
        result = subprocess.run(
            command, capture_output=True, text=True, errors="replace", check=False, timeout=STOP_TIMEOUT_SECONDS + 30
        )
    except FileNotFoundError:
        raise Trouble(f"This computer has no `{command[0]}`, so it cannot have the service. {remedy}") from None
    except subprocess.TimeoutExpired:
        raise Trouble(f"`{command[0]}` did not answer. {remedy}") from None
    if check and result.returncode:
        reason = " ".join((result.stderr or result.stdout).split()).rstrip(".")
        raise Trouble(f'`{" ".join(command)}` failed, saying "{reason}". {remedy}')
    return not result.returncode
