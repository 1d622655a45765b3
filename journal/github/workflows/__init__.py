"""Generation of a campaign's GitHub Actions workflows. Fasti's showcase workflows use the same templates."""

import json
import re
from importlib.resources import files as package_files

from jinja2 import Environment, PackageLoader, StrictUndefined
from packaging.version import Version

VERSIONS_PATH = ".github/fasti-versions.txt"
SCHEDULE_WORKFLOW_PATH = ".github/workflows/schedule.yml"
BRANCH_WORKFLOW_PATHS = frozenset({".github/workflows/publish.yml", SCHEDULE_WORKFLOW_PATH})
"""The paths of the workflows that name the published branch."""
KEY_WORKFLOW_PATHS = BRANCH_WORKFLOW_PATHS | {".github/workflows/check.yml"}
"""The paths of the workflows that receive a double-blind campaign's key."""
HIDDEN_MARKER = (
    "# This campaign is hidden, so this workflow has its key. Never add a cache, or let a pull request start it."
)
"""The comment that marks a workflow as written for a double-blind campaign."""
PYTHON_VERSION = "3.14"
"""The Python version that the workflows install. Every pinned library has a wheel for it."""

_REQUIREMENT_PATTERN = re.compile(r"(?m)(?<=FASTI: ).+$")
_PIN_PATTERNS = (
    _REQUIREMENT_PATTERN,
    re.compile(r"(?m)(?<=RULES: ).+$"),
    re.compile(r"(?m)(?<=python-version: ).+$"),
    re.compile(r'(?<=run: )pip install .*?"\$FASTI"'),
    re.compile(r"(?m)(?<= token=)\$\(.+$"),
)
_BUILD_STEP = "      - name: Check the campaign again, and build its journal\n"
_CACHE_STEP_PATTERN = re.compile(r"(?ms)^ +# It holds only what the journal publishes.*?restore-keys: \S+\n")
_BRANCH_PATTERN = re.compile(r"(?<='refs/heads/)[^']+")
_CRON_PATTERN = re.compile(r'(?<=cron: )"\d+ [^"]+"')
"""The pattern of a cron expression that runs at most once an hour."""


def render_workflow_files(
    requirement: str,
    *,
    shares_code_repository: bool = False,
    branch: str = "main",
    schedule_branch: bool = False,
    plugin_requirement: str = "",
    is_hidden: bool = False,
) -> dict[str, str]:
    """Return the content of each workflow file, by path.

    `requirement` is the pip requirement for Fasti, and `plugin_requirement` is that for a third-party rule set, if any.
    Set `shares_code_repository` if the repository also receives pull requests that are not orders. `branch` is the
    published branch. If `schedule_branch` is true, the workflow for scheduled runs is included. If `is_hidden` is true,
    the workflows check and build with the repository's secret and keep no build cache, and only the Orders workflow
    runs for a pull request.
    """
    environment = Environment(
        loader=PackageLoader(__name__, "templates"),
        undefined=StrictUndefined,
        variable_start_string="<<",  # GitHub's own expressions use the braces
        variable_end_string=">>",
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    values = {"requirement": json.dumps(requirement), "beside_code": shares_code_repository, "python": PYTHON_VERSION}
    values |= {"branch": branch, "plug_in": plugin_requirement and json.dumps(plugin_requirement)}
    values |= {"is_hidden": is_hidden, "hidden_marker": HIDDEN_MARKER}
    values["constraints"] = "journal/constraints.txt" if shares_code_repository else VERSIONS_PATH
    return {
        f".github/workflows/{name}.yml": environment.get_template(f"{name}.yml.j2").render(values)
        for name in ("check", "orders", "publish", *["schedule"] * schedule_branch)
    }


def render_constraints(fasti_version: str) -> str:
    """Return the content of the file at `VERSIONS_PATH`: a header that records `fasti_version`, and the tested library
    versions, with markers for every platform.
    """
    header = f"# Fasti {fasti_version} was tested with these versions. The workflows install no others.\n"
    return header + package_files("journal").joinpath("constraints.txt").read_text(encoding="utf-8")


def parse_fasti_version(constraints: str) -> Version | None:
    """Return the Fasti version that `render_constraints` recorded in `constraints`, or None if there is none, as in
    release 1.1.
    """
    match = re.match(r"# Fasti (\d+(?:\.\d+)*(?:(?:a|b|rc|\.dev|\.post)\d+)?)", constraints)
    return Version(match[1]) if match else None


def find_requirement(workflow: str) -> str | None:
    """Return the pip requirement that `workflow` installs, or None if it has none."""
    return match[0].strip().strip("\"'") if (match := _REQUIREMENT_PATTERN.search(workflow)) else None


def copy_version_pins(workflow: str, reference_workflow: str) -> str:
    """Return `workflow` with the version pins, install command and token command of `reference_workflow`. A workflow of
    release 1.1, which did not use uv, also gains the build cache step.

    An outdated schedule workflow, which uses `actions/cache/restore@v5`, is instead replaced by `reference_workflow`,
    keeping only a cron expression that runs at most hourly. So is one that lacks the reference's `HIDDEN_MARKER`.
    """
    is_outdated = "gh workflow disable" in reference_workflow and "actions/cache/restore@v5" in workflow
    if is_outdated or (HIDDEN_MARKER in reference_workflow and HIDDEN_MARKER not in workflow):
        return (
            cron[0].join(_CRON_PATTERN.split(reference_workflow))
            if (cron := _CRON_PATTERN.search(workflow))
            else reference_workflow
        )
    if "uv pip install" not in workflow and (cache_step := _CACHE_STEP_PATTERN.search(reference_workflow)):
        workflow = workflow.replace(_BUILD_STEP, cache_step[0] + _BUILD_STEP)
    for pin_pattern in _PIN_PATTERNS:
        if expected_pin := pin_pattern.search(reference_workflow):
            workflow = expected_pin[0].join(pin_pattern.split(workflow))
    return workflow


def parse_branch(workflow: str) -> str | None:
    """Return the branch that `workflow` runs on, or None if it is not restricted to one."""
    return match[0] if (match := _BRANCH_PATTERN.search(workflow)) else None


def replace_branch(workflow: str, branch: str) -> str:
    """Return `workflow` with `branch` in its trigger, conditions and checkouts, or unchanged if it is not restricted to
    a branch.
    """
    if not (old_branch := parse_branch(workflow)):
        return workflow
    pattern = rf"(branches: \[|'refs/heads/| ref: ){re.escape(old_branch)}(?=[\]'\s])"
    return re.sub(pattern, lambda match: match[1] + branch, workflow)
