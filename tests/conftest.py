import gc
import os
import tempfile

import pytest
from hypothesis import settings

pytest_plugins = [
    "tests.browser.fixtures",
    "tests.browser.touch",
    "tests.github.fixtures",
    "tests.mail.fixtures",
    "tests.mail.servers",
]

os.environ["FASTI_DEBUG"] = "1"
for variable_name in ("CI", "GITHUB_ACTIONS"):  # They make a double-blind campaign's commands redact their output.
    os.environ.pop(variable_name, None)
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"  # Never use the developer's keyring.

gc.set_threshold(200_000)  # Full collections are slow with thousands of tests in memory.

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Give the `browser` marker to every test that uses the `browser` fixture, before `-m` selects by it."""
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(autouse=True)
def _isolated_data_directories(tmp_path_factory, monkeypatch):
    """Point the XDG directories at temporary ones, so that no test touches the developer's secrets."""
    # `mktemp` lists all earlier directories to number a new one, which is quadratic in the number of tests.
    (parent_directory := tmp_path_factory.getbasetemp() / "xdg").mkdir(exist_ok=True)
    monkeypatch.setenv("XDG_DATA_HOME", tempfile.mkdtemp(prefix="data", dir=parent_directory))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.setenv("XDG_STATE_HOME", tempfile.mkdtemp(prefix="state", dir=parent_directory))
