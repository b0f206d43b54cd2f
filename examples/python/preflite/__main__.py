"""Runs the command that the package holds."""

import subprocess
import sys

from . import COMMAND


def main() -> None:
    sys.exit(subprocess.call([COMMAND, *sys.argv[1:]]))


if __name__ == "__main__":
    main()
