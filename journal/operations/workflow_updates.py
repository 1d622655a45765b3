"""Updates to a campaign's workflows, so that they install the umpire's version of Fasti and run on the published
branch.
"""

from collections.abc import Iterator
from pathlib import Path

from packaging.version import Version

from journal.github import workflows
from journal.operations.dependency_pins import (
    add_plugin_requirement,
    build_wheels,
    create_dependency_pin,
    get_installed_version,
)
from journal.storage import staged_filesystem
from journal.storage.git import try_run_git
from journal.storage.record_files import has_concealed_record
from journal.storage.remote import Remote
from journal.storage.transactions import open_transaction
from journal.storage.yaml.document import decode_text


def prepare_workflows(campaign_directory: Path, rule_set_id: str, remote: Remote | None) -> list[str]:
    """Update the existing workflows in `campaign_directory` before a publish, for the rule set `rule_set_id` and the
    branch of `remote`. Do nothing if none of them installs Fasti.

    Return notices that state what changed, and any reason that the workflows would not run.
    """
    existing_workflows = _read_workflows(campaign_directory)
    if not any(map(workflows.find_requirement, existing_workflows.values())):
        return []
    if problem := find_location_problem(campaign_directory):
        return [problem]
    with open_transaction(campaign_directory):
        notices = list(_update_branch(campaign_directory, remote)) if remote else []
        if _should_update_workflows(campaign_directory, rule_set_id):
            notices += [
                *write_workflows(campaign_directory, rule_set_id, remote),
                f"The workflows now install Fasti {get_installed_version()}.",
            ]
        if has_concealed_record(campaign_directory) and any(
            workflows.HIDDEN_MARKER not in existing_workflows[name]
            for name in workflows.KEY_WORKFLOW_PATHS & existing_workflows.keys()
        ):
            write_workflows(campaign_directory, rule_set_id, remote)
            notices.append("The workflows are written afresh for a hidden campaign. Any edits are in git's history.")
    return notices


def write_workflows(
    campaign_directory: Path,
    rule_set_id: str,
    remote: Remote | None,
    *,
    source: str | None = None,
    schedule: bool = False,
) -> list[str]:
    """Update the existing workflows in `campaign_directory`, and the wheels and version constraints that they use, to
    install this version of Fasti and the rule set `rule_set_id`. Other edits are preserved, unless a workflow is first
    converted for a double-blind campaign. Return warnings for the user.

    `remote` supplies the default branch name, and `source` overrides where Fasti is installed from. If `schedule` is
    true, also add any missing workflows, including the scheduled one. Raise `BadArgument` if `source` is invalid.
    """
    existing_workflows = _read_workflows(campaign_directory)
    branch = workflows.parse_branch(existing_workflows.get(workflows.SCHEDULE_WORKFLOW_PATH, "")) or (
        remote.branch if remote else "main"
    )
    current_requirement = next(filter(None, map(workflows.find_requirement, existing_workflows.values())), None)
    is_repinned = bool(source) or not current_requirement or _should_update_workflows(campaign_directory, rule_set_id)
    pin = add_plugin_requirement(create_dependency_pin(source), rule_set_id)
    requirement = current_requirement if current_requirement and not is_repinned else pin.requirement
    for name, text in workflows.render_workflow_files(
        requirement,
        branch=branch,
        schedule_branch=True,
        plugin_requirement=pin.plug_in,
        is_hidden=has_concealed_record(campaign_directory),
    ).items():
        if name in existing_workflows:
            staged_filesystem.write_file(
                campaign_directory / name, workflows.copy_version_pins(existing_workflows[name], text)
            )
        elif schedule:
            staged_filesystem.write_file(campaign_directory / name, text)
    if is_repinned:
        for name in staged_filesystem.list_entry_names(campaign_directory / ".github"):
            if name.startswith("fasti_campaign-") and name.endswith(".whl"):
                staged_filesystem.remove_file(campaign_directory / ".github" / name)
        staged_filesystem.write_file(
            campaign_directory / workflows.VERSIONS_PATH, workflows.render_constraints(get_installed_version())
        )
    for name, content in build_wheels(pin, rule_set_id).items():
        if is_repinned or name == pin.plug_in:
            staged_filesystem.write_file(campaign_directory / name, content)
    return [pin.caveat] if pin.caveat else []


def find_location_problem(campaign_directory: Path) -> str | None:
    """Return a message that explains why GitHub would ignore the workflows if `campaign_directory` is a subdirectory of
    its repository, and otherwise None.
    """
    if not (prefix := try_run_git(campaign_directory, "rev-parse", "--show-prefix")):
        return None
    return (
        f"GitHub will not run the workflows, so it will not check or deploy the journal: the campaign is in {prefix}, "
        "and GitHub reads only the .github directory at the top of a repository. Move the campaign's directory out "
        "of this repository, and publish it to one of its own."
    )


def _read_workflows(campaign_directory: Path) -> dict[str, str]:
    names = [
        f".github/workflows/{name}"
        for name in staged_filesystem.list_entry_names(campaign_directory / ".github/workflows")
        if name.endswith(".yml")
    ]
    return {
        name: decode_text(staged_filesystem.read_file(campaign_directory / name)).replace("\r\n", "\n")
        for name in names
    }


def _should_update_workflows(campaign_directory: Path, rule_set_id: str) -> bool:
    """Return whether the workflows in `campaign_directory` install an older or unrecorded version of Fasti, or wheels
    that differ from the installed packages of Fasti and `rule_set_id`.

    Return False if they install Fasti from the repository's own source.
    """
    requirements = set(map(workflows.find_requirement, _read_workflows(campaign_directory).values()))
    if "." in requirements:  # the repository holds Fasti's source
        return False
    path, installed_version = campaign_directory / workflows.VERSIONS_PATH, Version(get_installed_version())
    recorded_version = (
        workflows.parse_fasti_version(decode_text(staged_filesystem.read_file(path)))
        if staged_filesystem.is_file(path)
        else None
    )
    if recorded_version != installed_version:
        return recorded_version is None or recorded_version < installed_version
    pin = add_plugin_requirement(create_dependency_pin(None), rule_set_id)
    if pin.requirement not in requirements:  # a git URL that the umpire chose
        return False
    wheels = build_wheels(pin, rule_set_id)
    return any(
        not staged_filesystem.is_file(campaign_directory / name)
        or staged_filesystem.read_file(campaign_directory / name) != wheels[name]
        for name in wheels
    )


def _update_branch(campaign_directory: Path, remote: Remote) -> Iterator[str]:
    """Set the workflows in `campaign_directory` to run on the branch of `remote`, and yield a notice if they changed.

    If the default branch is a different one, yield a warning instead. GitHub deploys Pages and runs schedules from the
    default branch, which in an empty repository is the first one pushed.
    """
    existing_workflows = _read_workflows(campaign_directory)
    updated_workflows = {
        name: workflows.replace_branch(existing_workflows[name], remote.branch)
        for name in workflows.BRANCH_WORKFLOW_PATHS & existing_workflows.keys()
    }
    changed_workflows = {name: text for name, text in updated_workflows.items() if text != existing_workflows[name]}
    if not changed_workflows and try_run_git(campaign_directory, "rev-parse", "--verify", "--quiet", remote.ref):
        return
    if (default_branch := remote.fetch_default_branch()) not in (None, remote.branch):
        yield (
            f"GitHub will not deploy the journal: it is published from the branch {remote.branch}, and the "
            f"repository's default branch is {default_branch}. Make {remote.branch} the default under "
            "Settings > General, publish again, and start Actions > Publish."
        )
        return
    for name, text in changed_workflows.items():
        staged_filesystem.write_file(campaign_directory / name, text)
    if changed_workflows:
        yield f"The workflows now run on the branch {remote.branch}."
