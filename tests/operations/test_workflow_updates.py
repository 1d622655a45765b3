"""A campaign's workflows after `init` and `publish`, against a bare repository."""

import shutil
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from journal.github import workflows
from journal.operations.dependency_pins import get_installed_version
from tests.cli.helpers import run_git, run_successfully
from tests.support import PROJECT_DIRECTORY, run_fasti, run_for_report, write_file

pytestmark = pytest.mark.slow

RELEASE_1_1_FILES = Path(__file__).parent / "release_1_1_github"
"""What release 1.1 wrote in .github, when it had not been installed from a git URL."""


def add_remote(repository, default_branch="main"):
    run_git(repository.parent, "init", "-q", "--bare", "-b", default_branch, "remote.git")
    run_git(repository, "remote", "add", "origin", repository.parent / "remote.git")


def read_published(root, name):
    return run_git(root, "show", f"@{{upstream}}:.github/{name}")


def replace_text(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture
def root(tmp_path):
    run_successfully("init", tmp_path / "rome", "--players", "ann,bob")
    return tmp_path / "rome"


def test_constraints_pin_every_dependency_for_every_platform():
    text = (PROJECT_DIRECTORY / "journal/constraints.txt").read_text()
    pins = {pin.name: pin for pin in map(Requirement, text.splitlines())}
    project = tomllib.loads((PROJECT_DIRECTORY / "pyproject.toml").read_text())["project"]
    for dependency in map(Requirement, project["dependencies"] + project["optional-dependencies"]["dev"]):
        (pin,) = pins[canonicalize_name(dependency.name)].specifier
        assert pin.operator == "==" and pin.version in dependency.specifier, "Run `make pins`."
    assert {"secretstorage", "jeepney", "pywin32-ctypes"} <= pins.keys() and "://" not in text
    assert (PROJECT_DIRECTORY / ".python-version").read_text().strip() == workflows.PYTHON_VERSION


def test_publish_pushes_the_wheel_that_the_workflows_install(root):
    add_remote(root)
    assert "workflows" not in run_successfully("publish", root)
    requirement = workflows.find_requirement(read_published(root, "workflows/publish.yml"))
    assert run_git(root, "ls-tree", "--name-only", "origin/main", requirement).strip().endswith(".whl")
    assert run_for_report("publish", root)["message"] is None


@pytest.mark.parametrize("old_source", ["FILL-IN-THE-GIT-URL-OF-FASTI", "git.example/fasti"])
def test_publish_updates_release_1_1_workflows_and_keeps_edits(root, old_source):
    expected = workflows.render_workflow_files(
        workflows.find_requirement((root / ".github/workflows/check.yml").read_text()), schedule_branch=True
    )
    shutil.rmtree(root / ".github")
    for path in shutil.copytree(RELEASE_1_1_FILES, root / ".github").glob("workflows/*"):
        replace_text(path, "FILL-IN-THE-GIT-URL-OF-FASTI", old_source)
    for name, old, new in (("check", "minutes: 10", "minutes: 7"), ("schedule", "8,23,38,53 *", "23 6")):
        replace_text(root / f".github/workflows/{name}.yml", old, new)
    add_remote(root)
    assert "The workflows now install Fasti" in run_successfully("publish", root)
    for name, text in expected.items():
        edited = text.replace("minutes: 10", "minutes: 7") if "check" in name else text.replace('"23 *', '"23 6')
        published = read_published(root, name.removeprefix(".github/"))
        # An update keeps the comments of release 1.1, whose pronouns differ.
        assert published.replace(" his ", " their ").replace(" him ", " them ") == edited
    assert read_published(root, "fasti-versions.txt") == workflows.render_constraints(get_installed_version())
    assert len(list(root.glob(".github/*.whl"))) == 1


@pytest.mark.parametrize(("recorded_version", "is_replaced"), [("1.9.0", True), (None, True), ("999.0", False)])
def test_publish_replaces_a_different_wheel_unless_it_is_newer(root, recorded_version, is_replaced):
    (wheel,) = root.glob(".github/*.whl")
    wheel.write_bytes(b"another build")
    write_file(
        root / workflows.VERSIONS_PATH, workflows.render_constraints(recorded_version or get_installed_version())
    )
    run_successfully("publish", root)
    assert (wheel.read_bytes() != b"another build") == is_replaced


def test_publish_keeps_an_explicit_source(tmp_path):
    run_successfully("init", tmp_path, "--players", "ann,bob", "--source", "https://git.example/fasti@v2")
    run_successfully("publish", tmp_path)
    assert "git.example/fasti@v2" in (tmp_path / ".github/workflows/check.yml").read_text()
    assert not list(tmp_path.glob(".github/*.whl"))


def test_workflows_and_form_links_follow_the_branch(root):
    run_git(root, "branch", "-m", "master")
    add_remote(root, "master")
    with (root / "turns/campaign.yaml").open("a") as stream:
        stream.write("repository: club/rome\n")
    assert "now run on the branch master" in run_successfully("publish", root)
    workflow = read_published(root, "workflows/publish.yml")
    assert "branches: [master]" in workflow and "'refs/heads/master'" in workflow and "main" not in workflow
    run_successfully("build", root)
    assert any('"published_path":"master/"' in page.read_text() for page in root.glob("site/**/*.html"))


def test_publish_from_another_branch_says_why_nothing_deploys(root):
    add_remote(root)
    run_successfully("publish", root)
    run_git(root, "switch", "-qc", "draft")
    assert "default branch is main" in run_successfully("publish", root)
    assert "branches: [main]" in read_published(root, "workflows/publish.yml")


def test_campaign_in_a_subdirectory_is_told_why_workflows_do_not_run(tmp_path):
    run_git(tmp_path, "init", "-qb", "main", "club")
    add_remote(tmp_path / "club")
    run_successfully("init", root := tmp_path / "club/rome", "--players", "ann,bob")
    assert "GitHub will not run the workflows" in run_successfully("publish", root)
    result = run_fasti("schedule", root, "--github")
    assert result.code == 1 and "the campaign is in rome/" in result.output
