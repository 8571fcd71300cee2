"""Lets `python -m teachkit` work where the `teachkit` script is not on the PATH."""

import sys

from teachkit.classroom.cli import main

if __name__ == "__main__":
    sys.exit(main())
