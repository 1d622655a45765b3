"""The entry point of the `fasti` command and of `python -m journal`."""

import gc
import os
import sys


def launch() -> None:
    """Raise the garbage collection threshold, and run the command line, which raises `SystemExit`. Its import is
    deferred until `_remove_cwd_from_sys_path` has made `sys.path` safe.
    """
    gc.set_threshold(200_000)  # a replay allocates many objects and few reference cycles
    from journal.cli.app import main

    main()


def _remove_cwd_from_sys_path() -> None:
    """Remove the working directory, which `python -m` prepends, from `sys.path`, unless it contains this package or
    safe path mode is on.

    It may be a campaign directory, and code from a campaign directory must never be executed.
    """
    package_parent = os.path.realpath(f"{__file__}/../..")
    if not sys.flags.safe_path and os.path.realpath(sys.path[0]) != package_parent:
        del sys.path[0]


if __name__ == "__main__":
    _remove_cwd_from_sys_path()
    launch()
