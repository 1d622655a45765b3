"""Tests that the engine is pure, that shared code names no rule set, and that quick commands avoid heavy imports."""

import ast
import re
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter

import pytest

from engine.rulesets import list_rule_set_ids
from tests.support import PROJECT_DIRECTORY

PURE_LIBRARIES = {
    *(
        "bisect",
        "cmath",
        "collections",
        "contextlib",
        "csv",
        "copy",
        "dataclasses",
        "enum",
        "fractions",
        "functools",
    ),
    *("graphlib", "heapq", "itertools", "math", "operator", "re", "string", "types", "typing", "unicodedata"),
    *("engine", "networkx", "pydantic", "pydantic_core", "rapidfuzz"),
}
EXTRA_ALLOWED_IMPORTS = {
    "engine/kernel/resources.py": {"pkgutil", "ruamel"},
    "engine/rulesets/__init__.py": {"importlib"},
    "engine/rulesets/builtin.py": {"importlib", "pkgutil"},
    "engine/rulesets/plugins.py": {"importlib", "pathlib", "sys", "traceback"},
}
IMPURE_BUILTINS = {"open", "print", "input", "eval", "exec", "__import__", "breakpoint"}


def find_impure_names(source, allowed_names=frozenset()):
    names = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names |= {alias.name.split(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names.add(node.module.split(".")[0])
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            names |= {node.func.id} & IMPURE_BUILTINS
    return names - PURE_LIBRARIES - allowed_names


def read_sources(*directories, pattern="*.py"):
    paths = [path for directory in directories for path in sorted((PROJECT_DIRECTORY / directory).rglob(pattern))]
    return {path.relative_to(PROJECT_DIRECTORY).as_posix(): path.read_text(encoding="utf-8") for path in paths}


@pytest.mark.parametrize(
    ("source", "expected"),
    [("from journal.cli.app import main", "journal"), ("def f():\n import random", "random"), ("open('x')", "open")],
)
def test_find_impure_names_detects_imports_and_builtins(source, expected):
    assert find_impure_names(source) == {expected}


@pytest.mark.slow
def test_engine_uses_only_pure_imports():
    names_by_file = {
        file: find_impure_names(text, EXTRA_ALLOWED_IMPORTS.get(file, set()))
        for file, text in read_sources("engine").items()
    }
    assert {file: names for file, names in names_by_file.items() if names} == {}


def test_exceptions_derive_from_fasti_error():
    pattern = re.compile(r"(?m)^class (\w+)\((?:Exception|(?:Value|Runtime|Key|Type|Lookup|OS)Error)\)")
    root_classes = [name for text in read_sources("engine", "journal").values() for name in pattern.findall(text)]
    assert root_classes == ["FastiError"]


def test_rule_set_id_appears_only_in_its_package():
    files = read_sources("engine", "journal") | read_sources("site_templates", pattern="*.html")
    files |= read_sources("site_templates", pattern="*.js")
    for name in list_rule_set_ids():
        package = name.replace("-", "_")
        # The desk has a page called `club`, which is not the rule set.
        pattern = re.compile(rf"""(?<!Blueprint\()["']({name}|{package})["']|rulesets[./]{package}""")
        offending_files = [
            file for file in files if f"/rulesets/{package}/" not in file and pattern.search(files[file])
        ]
        assert set(offending_files) <= {"engine/rulesets/__init__.py"}, name


@pytest.mark.slow
@pytest.mark.parametrize("command", ["check", "status"])
def test_quick_commands_skip_heavy_imports(command):
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "journal", command],
        cwd=PROJECT_DIRECTORY,
        capture_output=True,
        text=True,
    )
    imported_modules = {line.rpartition("|")[2].strip().split(".")[0] for line in result.stderr.splitlines()}
    assert result.returncode == 0
    assert "pydantic" in imported_modules
    assert not imported_modules & {"mkdocs", "jinja2", "svgwrite", "shapely", "numpy", "PIL", "git", "pyrage", "rich"}


def find_import_cycle(sources):
    """Return the modules of one import cycle in `sources`, or None. Conditional and local imports count too."""
    trees = {
        file.removesuffix(".py").removesuffix("/__init__").replace("/", "."): ast.parse(text)
        for file, text in sources.items()
    }
    imports = {module: set() for module in trees}
    for module, tree in trees.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                imports[module] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                names = (f"{node.module}.{alias.name}" for alias in node.names)
                imports[module] |= {name if name in trees else node.module for name in names}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return set(error.args[1])
    return None


def test_find_import_cycle_follows_type_checking_imports():
    sources = {"game/a.py": "if TYPE_CHECKING:\n from game.b import B", "game/b.py": "def f():\n from game import a"}
    assert find_import_cycle(sources) == {"game.a", "game.b"}


@pytest.mark.slow
def test_source_has_no_import_cycle():
    assert find_import_cycle(read_sources("engine", "journal")) is None
