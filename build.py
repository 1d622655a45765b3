"""Script that builds the journal of the campaign in turns/ into site/. It takes the options of `fasti build`."""

import sys
from pathlib import Path

from journal.cli.app import main

if __name__ == "__main__":
    main(["build", str(Path(__file__).parent), *sys.argv[1:]])
